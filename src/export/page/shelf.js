// Browsing: the curve and a page of thumbnails.
import { drawCurve } from "./curve.js";
import { byId, control, html } from "./dom.js";
import { Drawing } from "./drawing.js";
import { offerChoices, readFilters } from "./filters.js";
import { puzzleOf } from "./games.js";
import { counted, levelTitle, stars } from "./words.js";

const SHELF_PAGE = 12;

/** @param {unknown[]} a @param {unknown[]} b */
const sameItems = (a, b) => a.length === b.length && a.every((item, place) => item === b[place]);

export class Shelf {
  /**
   * @param {Level[]} levels
   * @param {import("./attempts.js").Attempts} attempts
   * @param {(index: number) => void} open
   */
  constructor(levels, attempts, open) {
    this.levels = levels;
    this.attempts = attempts;
    this.open = open;
    this.medals = attempts.medals();
    this.filters = readFilters(levels, this.medals);
    /** The levels that pass the filters, by index, in the order shown. */
    this.shown = [...levels.keys()];
    this.current = 0;
    this.page = 0;
    /** Those on show, by index. They last, so that redrawing never swallows a click. @type {Map<number, HTMLElement>} */
    this.buttons = new Map();

    offerChoices(levels);
    byId("filters").addEventListener("input", () => this.filter(0));
    byId("filters").addEventListener("submit", (event) => event.preventDefault());
    byId("earlier").addEventListener("click", () => this.turnTo(this.page - 1));
    byId("later").addEventListener("click", () => this.turnTo(this.page + 1));
  }

  /** @param {number} page The one to show, if there are so many. */
  filter(page) {
    this.filters = readFilters(this.levels, this.medals);
    this.shown = [...this.levels.keys()].filter(this.filters.passes).sort(this.filters.compare);
    this.turnTo(Math.max(0, Math.min(page, Math.ceil(this.shown.length / SHELF_PAGE) - 1)));
  }

  /** Follows the attempts: a medal shows on a thumbnail, and may move its level out of the filter. */
  drawMedals() {
    const medals = this.attempts.medals();
    const won = (/** @type {typeof medals} */ some) => [...some].filter(([, medal]) => medal).flat();
    if (sameItems(won(medals), won(this.medals))) return;
    this.medals = medals;
    this.filter(this.page);
  }

  /** The level shown after or before the current one, which need not be shown itself. @param {1 | -1} step */
  neighbour(step) {
    const beyond = this.shown.filter((index) => step * this.filters.compare(index, this.current) > 0);
    return /** @type {number | undefined} */ (beyond[step > 0 ? 0 : beyond.length - 1]);
  }

  /** @param {number} index */
  select(index) {
    this.current = index;
    const place = this.shown.indexOf(index);
    this.turnTo(place < 0 ? this.page : Math.floor(place / SHELF_PAGE));
  }

  /** @param {number} page */
  turnTo(page) {
    this.page = page;
    const { shown } = this;
    const first = page * SHELF_PAGE;
    const last = Math.min(first + SHELF_PAGE, shown.length);
    byId("page").textContent =
      last > 0 ? `${first + 1}–${last} of ${shown.length.toLocaleString("en")}` : "No level matches";
    control("earlier").disabled = page === 0;
    control("later").disabled = last === shown.length;
    control("previous").disabled = this.neighbour(-1) === undefined;
    control("next").disabled = this.neighbour(1) === undefined;
    const difficulties = shown.map((index) => this.levels[index].difficulty);
    drawCurve(byId("curve"), difficulties, shown.indexOf(this.current), (place) => this.open(shown[place]));
    const won = [...this.medals.values()].filter((medal) => medal).length;
    byId("progress").textContent = `${counted(this.levels.length, "level")} · ${won} won`;
    this.drawLevels(shown.slice(first, last));
  }

  /** @param {number} index */
  newButton(index) {
    const level = this.levels[index];
    const puzzle = puzzleOf(level);
    const drawing = new Drawing(puzzle.board);
    drawing.show(puzzle.picture(puzzle.start));
    drawing.element.setAttribute("aria-hidden", "true");
    const button = html(
      "button",
      { "data-id": level.id },
      drawing.element,
      html("span", { class: "name" }, levelTitle(level, index)),
      html(
        "span",
        { class: "facts" },
        html("span", { title: "difficulty" }, String(level.difficulty)),
        html("span"),
      ),
    );
    button.addEventListener("click", () => this.open(index));
    return button;
  }

  /** @param {number[]} indices */
  drawLevels(indices) {
    if (!sameItems(indices, [...this.buttons.keys()])) {
      this.buttons = new Map(
        indices.map((index) => [index, this.buttons.get(index) ?? this.newButton(index)]),
      );
      byId("levels").replaceChildren(...this.buttons.values());
    }
    for (const [index, button] of this.buttons) {
      const medal = this.medals.get(this.levels[index].id);
      button.setAttribute("aria-current", String(index === this.current));
      Object.assign(/** @type {Element} */ (button.querySelector(".facts > :last-child")), {
        className: medal ? "stars" : "",
        title: medal ?? "no medal",
        textContent: stars(medal),
      });
    }
  }
}
