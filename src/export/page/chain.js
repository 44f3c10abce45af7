// Chain Reaction. A position lists the cells taken, in order.
import { Board } from "./board.js";
import { ChainPlanner } from "./chain_hint.js";
import { ChainSteps } from "./chain_steps.js";
import { counted } from "./words.js";

const SHAPE_NAMES = [
  "circle",
  "square",
  "triangle",
  "diamond",
  "star",
  "wedge",
  "plus",
  "heart",
  "hexagon",
  "cross",
];
/** Each colour has a letter too, for players who cannot tell colours apart. */
const COLOUR_LETTERS = "ABCDEFGHIJ";
const GOOD_UNDOS = 5;

/** @implements {Puzzle} */
export class Chain {
  /** @param {ChainLevel} level */
  constructor(level) {
    const rows = level.board.map((row) => row.trim().split(/\s+/));
    this.level = level;
    this.board = new Board(rows, {});
    this.symbols = this.board.symbols(rows);
    this.pieces = [...this.symbols.keys()].filter((cell) => /^\d\d$/.test(this.symbols[cell]));
    this.start = level.start ? [this.board.at(level.start)] : [];
    this.links = this.symbols.map((_, from) =>
      this.pieces.filter((to) => this.inLine(from, to) && this.alike(from, to)),
    );
    const solution = level.solution?.map((place) => this.board.at(place)) ?? [];
    this.planner = new ChainPlanner(this.pieces, this.links, this.movesAfter.bind(this), solution);
    /** @type {ChainSteps | undefined} */
    this.explanation = undefined;
  }

  /** @param {number} a @param {number} b */
  inLine(a, b) {
    const { cells } = this.board;
    return (cells[a].row === cells[b].row) !== (cells[a].column === cells[b].column);
  }

  /** @param {number} a @param {number} b */
  alike(a, b) {
    return this.symbols[a][0] === this.symbols[b][0] || this.symbols[a][1] === this.symbols[b][1];
  }

  /** Whether a move would go straight back, where that is not allowed. @param {number[]} order @param {number} to */
  reverses(order, to) {
    if (this.level.reverse !== false || order.length < 2) return false;
    const [before, here, next] = [...order.slice(-2), to].map((cell) => this.board.cells[cell]);
    // Two moves along rows or columns are opposite just where their dot product is negative.
    return (
      (here.row - before.row) * (next.row - here.row) +
        (here.column - before.column) * (next.column - here.column) <
      0
    );
  }

  /** @param {number[]} order Not empty. @param {boolean[]} taken */
  movesAfter(order, taken) {
    const from = order[order.length - 1];
    const blocked = (/** @type {number} */ to) =>
      this.pieces.some(
        (cell) =>
          (cell - from) * (cell - to) < 0 && !taken[cell] && this.inLine(from, cell) && this.inLine(cell, to),
      );
    return this.links[from].filter(
      (to) => !taken[to] && !this.reverses(order, to) && (this.level.jump !== false || !blocked(to)),
    );
  }

  /** The pieces that can be taken next. @param {number[]} order */
  open(order) {
    if (order.length === 0) return this.pieces;
    return this.movesAfter(
      order,
      this.symbols.map((_, cell) => order.includes(cell)),
    );
  }

  rules() {
    return [
      this.level.start
        ? "You are on the framed piece. Take all the others, one after another."
        : "Take every piece, starting from any of them.",
      "The next piece must be in the same row or column, and have the same shape or the same colour (letter).",
      this.level.jump === false ? "A move may not pass over a piece." : "A move may pass over other pieces.",
      ...(this.level.reverse === false
        ? ["A move may not go in the direction opposite to the last one."]
        : []),
      `★★★ with no undo, ★★ with up to ${GOOD_UNDOS}, ★ for any solution.`,
    ];
  }

  /** @param {number[]} order @param {number} cell */
  move(order, cell) {
    if (this.open(order).includes(cell)) return [...order, cell];
    if (!this.pieces.includes(cell)) return "There is no piece to take there.";
    const from = order[order.length - 1];
    if (cell === from)
      return "You are on this piece. The next is in its row or column, with its shape or colour.";
    if (order.includes(cell)) return "That piece is taken already.";
    if (!this.inLine(from, cell)) return "That piece is in another row and column.";
    if (this.reverses(order, cell)) return "That would turn straight back.";
    return this.alike(from, cell)
      ? "Another piece is in the way."
      : "That piece has another shape and colour.";
  }

  /** @param {number[]} _before @param {number[]} after */
  changes(_before, after) {
    return new Map([
      [after[after.length - 1], ""],
      ...this.open(after).map((cell) => /** @type {const} */ ([cell, "then"])),
    ]);
  }

  /** @param {number} cell @returns {Face} */
  face(cell) {
    if (!this.pieces.includes(cell)) return { label: "empty" };
    const [figure, tint] = [...this.symbols[cell]].map(Number);
    return {
      label: `${SHAPE_NAMES[figure]} ${COLOUR_LETTERS[tint]}`,
      figure,
      tint,
      text: COLOUR_LETTERS[tint],
    };
  }

  /** @param {number[]} order @returns {Picture} */
  picture(order) {
    const open = order.length > 0 ? this.open(order) : [];
    const faces = this.symbols.map((_, cell) => {
      const face = this.face(cell);
      const step = order.indexOf(cell);
      if (step < 0 && !open.includes(cell)) return face;
      /** @type {["open" | "here" | "faded", string]} */
      const [mark, words] =
        step < 0
          ? ["open", "can be taken"]
          : step === order.length - 1
            ? ["here", "you are here"]
            : ["faded", "taken"];
      return { ...face, marks: [mark], label: `${face.label}, ${words}` };
    });
    return { faces, trail: order };
  }

  /** @param {number[]} order @param {number} undos @returns {Status} */
  status(order, undos) {
    const left = this.pieces.length - order.length;
    /** @type {Status["figures"]} */
    const figures = [
      ["Taken", order.length],
      ["Left", left],
      ["Undos", undos],
    ];
    if (left > 0) {
      return {
        figures,
        solved: false,
        message: this.open(order).length > 0 ? undefined : "No move is left. Undo, or restart.",
      };
    }
    const medal = undos === 0 ? "perfect" : undos <= GOOD_UNDOS ? "good" : "pass";
    return {
      figures,
      solved: true,
      medal,
      message: `Cleared, with ${undos === 0 ? "no undo!" : `${counted(undos, "undo")}.`}`,
    };
  }

  /** @param {number[]} order @returns {Hint} */
  hint(order) {
    const take = "Take the marked piece. A best move: the board can be cleared from there.";
    const explained = (this.explanation ??= new ChainSteps(this)).next(order);
    if (explained) return { ...explained, text: explained.why ? `${take} ${explained.why}` : take };
    const plan = this.planner.plan(order);
    if ("next" in plan) return { cell: plan.next, text: take };
    const reason = plan.proven
      ? "The board cannot be cleared from here."
      : "A short search found no way on, though there may be one.";
    return {
      text: `Undo ${counted(plan.undo, "move")}, to where the board can be cleared. ${reason}`,
      undo: plan.undo,
    };
  }

  /** @returns {Solution} */
  solution() {
    const [order] = this.planner.known;
    const faces = this.symbols.map((_, cell) => {
      const face = this.face(cell);
      const step = order.indexOf(cell) + 1;
      return step === 0 ? face : { ...face, badge: String(step), label: `${face.label}, step ${step}` };
    });
    return {
      picture: { faces, trail: order },
      figures: this.status(order, 0).figures.slice(0, 2),
      position: order,
    };
  }
}
