// The level being played: its board, its figures and its buttons.
import { describeLevel, figureList } from "./about.js";
import { BoardInput } from "./board_input.js";
import { byId, control, html } from "./dom.js";
import { Drawing } from "./drawing.js";
import { puzzleOf } from "./games.js";
import { Hand } from "./hand.js";
import { Session } from "./session.js";
import { counted, stars } from "./words.js";

export class Stage {
  /**
   * @param {Level} level
   * @param {number} index
   * @param {import("./attempts.js").Attempts} attempts
   * @param {() => void} recorded Called whenever an attempt may have changed.
   */
  constructor(level, index, attempts, recorded) {
    this.level = level;
    this.attempts = attempts;
    this.recorded = recorded;
    this.puzzle = puzzleOf(level);
    this.session = new Session(level, this.puzzle, attempts);
    this.hand = new Hand(this.puzzle, (kind) => this.pick(kind));
    this.hand.follow(this.play.position);
    /** @type {Hint | undefined} */
    this.hint = undefined;
    /** On show in place of the position. @type {Solution | undefined} */
    this.solution = undefined;
    this.aim = this.puzzle.rules()[0];
    this.drawing = new Drawing(this.puzzle.board);
    this.input = new BoardInput(
      this.drawing,
      (cell) => this.choose(cell),
      () => this.annotate(),
    );

    describeLevel(level, index, this.puzzle);
    byId("board").replaceChildren(this.drawing.element);
    byId("done").hidden = !this.puzzle.needsDone;
    byId("hint").hidden = byId("solution").hidden = !("solution" in level);
    this.draw();
  }

  get play() {
    return this.session.play;
  }

  /** Shows the present player's own position, where the board no longer does. True if it had to. */
  catchUp() {
    if (!this.session.isStale()) return false;
    this.session = new Session(this.level, this.puzzle, this.attempts);
    this.moved();
    return true;
  }

  /** @param {number} cell */
  choose(cell) {
    if (this.solution) return this.toggleSolution();
    if (this.catchUp() || this.play.status.solved) return undefined;
    const { tool, next } = this.hand.moveAt(this.play.position, cell);
    if (typeof next === "string") return this.draw(next);
    this.hand.picked = tool;
    this.session.act((play) => play.advance([cell, tool], next));
    return this.moved();
  }

  /** @param {number} moves */
  undo(moves = 1) {
    const undoable = !this.catchUp() && this.session.undoable();
    if (!undoable) return;
    const more = (this.hint?.undo ?? 0) - moves;
    if (undoable === "restart") this.session.undoRestart();
    else this.session.act((play) => play.undo(moves));
    const text = `Undo ${counted(more, "more move")}, to where a way on is known.`;
    this.moved(more > 0 ? { text, undo: more } : undefined);
  }

  /** As far as the hint says. */
  goBack() {
    this.undo(this.hint?.undo);
    this.input.focus();
  }

  done() {
    if (this.catchUp() || this.play.status.solved) return;
    this.session.act((play) => play.judge(true));
    this.moved();
  }

  restart() {
    if (this.catchUp()) return;
    const loses = this.play.line.length > 0 && !this.play.status.solved;
    this.session.restart();
    this.moved();
    if (loses) this.draw("Restarted. Undo brings your position back.");
  }

  /** @param {Hint} [hint] One that still holds. */
  moved(hint) {
    this.hand.follow(this.play.position);
    this.hint = hint;
    this.solution = undefined;
    this.recorded();
    this.draw();
  }

  giveHint() {
    if (!("solution" in this.level) || this.catchUp() || this.play.status.solved) return;
    if (!this.hint) this.session.act((play) => play.helped());
    const hint = this.hint ?? this.puzzle.hint(this.play.position);
    this.moved(hint);
    if (hint.tool !== undefined) this.pick(hint.tool);
    byId("stage").scrollIntoView({ block: "nearest" });
    if (hint.cell !== undefined) this.input.reveal(hint.cell);
  }

  toggleSolution() {
    if (!("solution" in this.level) || this.catchUp()) return;
    this.solution = this.solution ? undefined : this.puzzle.solution();
    if (this.solution) this.session.act((play) => play.helped());
    this.recorded();
    this.draw();
  }

  /** @param {number | undefined} kind Undefined for one that the hand never held. */
  pick(kind) {
    if (kind !== undefined) this.hand.pick(kind);
    this.draw(kind === undefined ? "That card is not in this level's hand." : undefined);
  }

  annotate() {
    const { position, status } = this.play;
    const { pointed, focused } = this.input;
    const live = pointed !== undefined && !status.solved && !this.solution;
    const next = live ? this.hand.moveAt(position, pointed).next : "";
    const legal = typeof next !== "string";
    const changes = legal ? this.puzzle.changes(position, next) : new Map();
    const steps = legal ? (this.puzzle.steps?.(position, next) ?? []) : [];
    this.drawing.annotate(changes, steps, this.solution ? undefined : this.hint, focused);
  }

  drawClock() {
    this.play.tick(!document.hidden);
    const seconds = Math.floor(this.play.seconds);
    const time = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    const { figures } = this.solution ?? this.play.status;
    byId("figures").replaceChildren(...figureList([...figures, ["Time", time]]));
  }

  /** @param {string} [note] To say in place of anything else. */
  drawMessage(note) {
    const { status, hints } = this.play;
    const solutionNote = this.solution && "A best solution, from the start. Choose the board to go back.";
    const aside = note ?? solutionNote ?? this.hint?.text;
    const outcome =
      status.message && status.solved && hints > 0 ? `${status.message} (With help.)` : status.message;
    const medal =
      !aside && status.medal ? [html("b", { class: "stars", title: status.medal }, stars(status.medal))] : [];
    byId("message").replaceChildren(...medal, aside ?? outcome ?? this.aim);
    byId("stage").dataset.state = status.solved ? "solved" : (aside ?? outcome) ? "telling" : "playing";
    byId("back").hidden = !this.hint?.undo || this.solution !== undefined;
  }

  /** @param {string} [note] */
  draw(note) {
    const { position, status } = this.play;
    this.drawing.show(this.solution?.picture ?? this.puzzle.picture(position));
    this.annotate();
    this.drawClock();
    this.hand.draw(this.solution?.position ?? position);
    this.drawMessage(note);
    control("undo").disabled = !this.session.undoable();
    control("hint").disabled = control("done").disabled = status.solved;
    byId("solution").setAttribute("aria-pressed", String(this.solution !== undefined));
  }
}
