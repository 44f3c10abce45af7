// The level being played: its board, its figures and its buttons.
import { BoardInput } from "./board_input.js";
import { byId, control, html, svg } from "./dom.js";
import { Drawing } from "./drawing.js";
import { Play } from "./play.js";
import { GAMES, puzzleOf } from "./games.js";
import { levelTitle, stars } from "./words.js";

/** Ids of the levels on which the player had help. A later go at one starts with a hint counted. */
const levelsHelped = new Set();

/** @param {[string, string | number][]} figures */
function figureList(figures) {
  return figures.map(([name, value]) => html("div", {}, html("dt", {}, name), html("dd", {}, String(value))));
}

/** @param {Swatch} swatch @param {number} corner Its radius, of 16 for a circle. */
function swatchIcon({ letter, tint }, corner) {
  return svg(
    "svg",
    { viewBox: "-16 -16 32 32", "aria-hidden": "true" },
    svg("rect", { class: `tint-${tint}`, x: -16, y: -16, width: 32, height: 32, rx: corner }),
    svg("text", { class: "glyph", y: 6 }, letter),
  );
}

export class Stage {
  /**
   * @param {Level} level
   * @param {number} index
   * @param {(play: Play) => void} record Called whenever the attempt changes.
   */
  constructor(level, index, record) {
    this.level = level;
    this.record = record;
    this.puzzle = puzzleOf(level);
    this.hasAnswers = "solution" in level;
    this.play = this.newPlay();
    this.tool = this.puzzle.tools?.(this.puzzle.start)[0]?.kind ?? 0;
    /** @type {Hint | undefined} */
    this.hint = undefined;
    this.showsSolution = false;
    this.drawing = new Drawing(this.puzzle.board);
    this.input = new BoardInput(
      this.drawing,
      (cell) => this.choose(cell),
      () => this.annotate(),
    );

    byId("level-title").textContent = levelTitle(level, index);
    const facts = [
      GAMES[level.game].title,
      level.set,
      level.name && level.date,
      `difficulty ${level.difficulty}`,
    ];
    byId("level-facts").replaceChildren(...facts.flatMap((fact) => (fact ? [html("span", {}, fact)] : [])));
    const [aim, ...rules] = this.puzzle.rules();
    this.aim = aim;
    byId("rules").replaceChildren(...[aim, ...rules].map((rule) => html("li", {}, rule)));
    byId("features").replaceChildren(...figureList(Object.entries(level.features ?? {})));
    byId("level-id").textContent = level.id;
    byId("board").replaceChildren(this.drawing.element);
    byId("legend").replaceChildren(
      ...(this.puzzle.legend?.() ?? []).map((entry) => html("li", {}, swatchIcon(entry, 16), entry.text)),
    );
    byId("done").hidden = !this.puzzle.needsDone;
    byId("hint").hidden = byId("solution").hidden = !this.hasAnswers;
    this.draw();
  }

  newPlay() {
    return new Play(this.puzzle, this.level.id, Number(levelsHelped.has(this.level.id)));
  }

  /** @param {number} cell */
  choose(cell) {
    if (this.showsSolution) return this.toggleSolution();
    if (this.play.status.solved) return undefined;
    const next = this.puzzle.move(this.play.position, cell, this.tool);
    if (typeof next === "string") return this.draw(next);
    this.play.advance(next);
    return this.moved();
  }

  undo() {
    if (!this.play.canUndo()) return;
    this.play.undo();
    this.moved();
  }

  done() {
    if (!this.puzzle.needsDone || this.play.status.solved) return;
    this.play.judge(true);
    this.moved();
  }

  restart() {
    this.save();
    this.play = this.newPlay();
    this.moved();
  }

  moved() {
    const tools = this.puzzle.tools?.(this.play.position).filter(({ left }) => left > 0) ?? [];
    if (!tools.some(({ kind }) => kind === this.tool)) this.tool = tools[0]?.kind ?? this.tool;
    this.hint = undefined;
    this.showsSolution = false;
    this.save();
    this.draw();
  }

  save() {
    this.play.tick(!document.hidden);
    if (this.play.tried) this.record(this.play);
  }

  countHelp() {
    this.play.helped();
    levelsHelped.add(this.level.id);
  }

  giveHint() {
    if (!this.hasAnswers || this.play.status.solved) return;
    if (!this.hint) this.countHelp();
    this.hint ??= this.puzzle.hint(this.play.position);
    this.tool = this.hint.tool ?? this.tool;
    this.showsSolution = false;
    if (this.hint.cell !== undefined) this.input.focus(this.hint.cell);
    this.save();
    this.draw();
  }

  toggleSolution() {
    if (!this.hasAnswers) return;
    this.showsSolution = !this.showsSolution;
    if (this.showsSolution) this.countHelp();
    this.save();
    this.draw();
  }

  /** @param {(chosen: number) => number} pick From the chosen tool's place in the hand to the new one's. */
  pickTool(pick) {
    const tools = this.puzzle.tools?.(this.play.position) ?? [];
    const place = pick(tools.findIndex(({ kind }) => kind === this.tool));
    this.tool = tools[place]?.kind ?? this.tool;
    this.draw();
  }

  annotate() {
    const { position, status } = this.play;
    const { pointed, focused } = this.input;
    const live = pointed !== undefined && !status.solved && !this.showsSolution;
    const next = live ? this.puzzle.move(position, pointed, this.tool) : "";
    const legal = typeof next !== "string";
    const changes = legal ? this.puzzle.changes(position, next) : new Map();
    const steps = legal ? (this.puzzle.steps?.(position, next) ?? []) : [];
    this.drawing.annotate(changes, steps, this.showsSolution ? undefined : this.hint?.cell, focused);
  }

  drawClock() {
    this.play.tick(!document.hidden);
    const seconds = Math.floor(this.play.seconds);
    const time = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    byId("figures").replaceChildren(...figureList([...this.play.status.figures, ["Time", time]]));
  }

  drawHand() {
    const hand = byId("hand");
    const { scrollTop } = hand;
    const hadFocus = hand.contains(document.activeElement);
    hand.replaceChildren(
      ...(this.puzzle.tools?.(this.play.position) ?? []).map((tool, place) => {
        const chosen = tool.kind === this.tool;
        const button = html(
          "button",
          { "aria-pressed": String(chosen), "data-letter": tool.letter, class: tool.left ? "" : "spent" },
          swatchIcon(tool, 7),
          html("span", {}, tool.name, tool.cost === undefined ? "" : html("small", {}, `costs ${tool.cost}`)),
          html("b", {}, `×${tool.left}`),
        );
        button.addEventListener("click", () => this.pickTool(() => place));
        return button;
      }),
    );
    hand.scrollTop = scrollTop;
    if (hadFocus) /** @type {HTMLElement | null} */ (hand.querySelector("[aria-pressed=true]"))?.focus();
  }

  /** @param {string} [refusal] */
  draw(refusal) {
    const { position, status, hints } = this.play;
    this.drawing.show(this.showsSolution ? this.puzzle.solution() : this.puzzle.picture(position));
    this.annotate();
    this.drawClock();
    this.drawHand();
    const solutionNote = this.showsSolution
      ? "A best solution, from the start. Choose the board to go back."
      : undefined;
    const aside = refusal ?? solutionNote ?? this.hint?.text;
    const outcome =
      status.message && status.solved && hints > 0 ? `${status.message} (With help.)` : status.message;
    const medal =
      !aside && status.medal ? [html("b", { class: "stars", title: status.medal }, stars(status.medal))] : [];
    byId("message").replaceChildren(...medal, aside ?? outcome ?? this.aim);
    byId("stage").dataset.state = status.solved ? "solved" : (aside ?? outcome) ? "telling" : "playing";
    control("undo").disabled = !this.play.canUndo();
    control("hint").disabled = control("done").disabled = status.solved;
    byId("solution").setAttribute("aria-pressed", String(this.showsSolution));
  }
}
