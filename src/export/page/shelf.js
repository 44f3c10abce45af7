// Browsing: the filters, the curve and a page of thumbnails.
import { drawCurve } from "./curve.js";
import { byId, control, html } from "./dom.js";
import { Drawing } from "./drawing.js";
import { GAMES, puzzleOf } from "./games.js";
import { counted, levelTitle, stars } from "./words.js";

const SHELF_PAGE = 12;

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
    /** The levels that pass the filters, by index, in the order shown. */
    this.shown = [...levels.keys()];
    this.current = 0;
    this.page = 0;
    /** @type {Map<number, SVGElement>} */
    this.thumbnails = new Map();

    for (const key of /** @type {const} */ (["game", "set"])) {
      const names = new Set(levels.flatMap((level) => level[key] ?? []));
      const title = (/** @type {string} */ name) => (key === "game" ? GAMES[name].title : name);
      byId(`filter-${key}`).append(...[...names].map((name) => html("option", { value: name }, title(name))));
    }
    byId("filters").addEventListener("input", () => this.filter());
    byId("filters").addEventListener("submit", (event) => event.preventDefault());
    byId("earlier").addEventListener("click", () => this.turnTo(this.page - 1));
    byId("later").addEventListener("click", () => this.turnTo(this.page + 1));
  }

  filter() {
    const [game, set, progress, text, low, high, order] = [
      "game",
      "set",
      "progress",
      "text",
      "low",
      "high",
      "order",
    ].map((name) => control(`filter-${name}`).value);
    const medals = this.attempts.medals();
    const words = text.trim().toLowerCase();
    this.shown = [...this.levels.keys()].filter((index) => {
      const level = this.levels[index];
      return (
        (!game || level.game === game) &&
        (!set || level.set === set) &&
        level.difficulty >= Number(low || 0) &&
        level.difficulty <= Number(high || 100) &&
        (!progress || (medals.get(level.id) !== undefined) === (progress === "won")) &&
        [levelTitle(level, index), level.date, level.id].some((label) => label?.toLowerCase().includes(words))
      );
    });
    this.shown.sort((a, b) => Number(order) * (this.levels[a].difficulty - this.levels[b].difficulty));
    this.turnTo(0);
  }

  /** The level `step` places on from the current one, if there is one. @param {number} step */
  neighbour(step) {
    return /** @type {number | undefined} */ (this.shown[this.shown.indexOf(this.current) + step]);
  }

  /** @param {number} index */
  select(index) {
    this.current = index;
    const place = this.shown.indexOf(index);
    this.turnTo(place < 0 ? this.page : Math.floor(place / SHELF_PAGE));
  }

  /** @param {number} page */
  turnTo(page) {
    if (page !== this.page) this.thumbnails.clear();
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
    byId("curve").replaceChildren(
      drawCurve(difficulties, shown.indexOf(this.current), (place) => this.open(shown[place])),
    );
    this.drawLevels();
  }

  /** @param {number} index */
  thumbnail(index) {
    let element = this.thumbnails.get(index);
    if (!element) {
      const puzzle = puzzleOf(this.levels[index]);
      const drawing = new Drawing(puzzle.board);
      drawing.show(puzzle.picture(puzzle.start));
      element = drawing.element;
      element.setAttribute("aria-hidden", "true");
      this.thumbnails.set(index, element);
    }
    return element;
  }

  drawLevels() {
    const medals = this.attempts.medals();
    const won = [...medals.values()].filter((medal) => medal).length;
    byId("progress").textContent = `${counted(this.levels.length, "level")} · ${won} won`;
    byId("levels").replaceChildren(
      ...this.shown.slice(this.page * SHELF_PAGE, (this.page + 1) * SHELF_PAGE).map((index) => {
        const level = this.levels[index];
        const medal = medals.get(level.id);
        const button = html(
          "button",
          { "aria-current": String(index === this.current), "data-id": level.id },
          this.thumbnail(index),
          html("span", { class: "name" }, levelTitle(level, index)),
          html(
            "span",
            { class: "facts" },
            html("span", { title: "difficulty" }, String(level.difficulty)),
            html("span", { class: medal ? "stars" : "", title: medal ?? "no medal" }, stars(medal)),
          ),
        );
        button.addEventListener("click", () => this.open(index));
        return button;
      }),
    );
  }
}
