// Lights Out. A position says how often each cell has been pressed.
import { Board, CORNER_STEPS, KING_STEPS, KNIGHT_STEPS, symbolRows } from "./board.js";
import { LightsPlanner } from "./lights_hint.js";
import { counted } from "./words.js";

const ANY_STATE = -1;
/** @type {Record<string, Place[]>} */
const TOGGLE_STEPS = {
  corners: CORNER_STEPS,
  king: KING_STEPS,
  knight: KNIGHT_STEPS,
};
/** @type {Record<string, string>} */
const TOGGLE_WORDS = {
  sides: "the cells that share a side with it",
  corners: "the cells at its corners",
  king: "the eight cells around it",
  knight: "the cells a knight's move from it",
  lines: "the rest of its row and column",
};

/** @param {number[]} values */
const sumOf = (values) => values.reduce((sum, value) => sum + value, 0);

/** @implements {Puzzle} */
export class Lights {
  /** @param {LightsLevel} level */
  constructor(level) {
    const rows = symbolRows(level.board);
    this.level = level;
    this.board = new Board(rows, level);
    this.states = level.states ?? 2;
    this.first = this.board.symbols(rows).map(Number);
    this.start = this.first.map(() => 0);
    this.locked = new Set(level.locked?.map((place) => this.board.at(place)));
    this.monsters = new Set(level.monsters?.map((place) => this.board.at(place)));
    this.goal = this.readGoal();
    /** @type {LightsPlanner | undefined} */
    this.planner = undefined;
  }

  readGoal() {
    const { goal = "off" } = this.level;
    if (Array.isArray(goal)) {
      return this.board
        .symbols(symbolRows(goal))
        .map((symbol) => (symbol === "?" ? ANY_STATE : Number(symbol)));
    }
    /** @type {number[]} */
    const wanted = this.first.map(() => (goal === "trap" ? ANY_STATE : 0));
    for (const monster of goal === "off" ? [] : this.monsters) {
      for (const cell of this.board.reach(monster)) if (!this.monsters.has(cell)) wanted[cell] = 1;
    }
    return wanted;
  }

  /** The cells that a press changes. @param {number} cell */
  effect(cell) {
    const { toggle = "sides", centre = true } = this.level;
    const { cells } = this.board;
    const others =
      toggle === "lines"
        ? [...cells.keys()].filter(
            (other) =>
              (cells[other].row === cells[cell].row) !== (cells[other].column === cells[cell].column),
          )
        : this.board.reach(cell, Array.isArray(toggle) ? toggle : TOGGLE_STEPS[toggle]);
    return centre ? [cell, ...others] : others;
  }

  /** @param {number[]} pressed */
  values(pressed) {
    const values = this.first.slice();
    pressed.forEach((times, cell) => {
      if (times > 0)
        for (const other of this.effect(cell)) values[other] = (values[other] + times) % this.states;
    });
    return values;
  }

  /** @param {number} value */
  stateName(value) {
    return this.states > 2 ? String(value) : value ? "on" : "off";
  }

  /** The most presses that earn the middle medal. */
  goodPresses() {
    return this.level.par + Math.max(2, Math.floor(this.level.par / 2));
  }

  rules() {
    const { goal = "off", toggle = "sides", centre = true, par } = this.level;
    const ringed =
      this.states > 2 ? "bring every ringed cell to the number in its corner" : "light every ringed cell";
    const aims = {
      off: this.states > 2 ? "Bring every cell to 0." : "Turn every light off.",
      trap: `Trap the monsters: ${ringed}. The other cells do not matter.`,
      "trap-exact": `Trap the monsters: ${ringed}, and turn all the others off.`,
    };
    const free = this.goal.includes(ANY_STATE) ? " Cells marked ? do not matter." : "";
    const others = Array.isArray(toggle)
      ? `the cells at ${toggle.map((step) => `(${step.join(", ")})`).join(", ")} rows down and columns right of it`
      : TOGGLE_WORDS[toggle];
    return [
      Array.isArray(goal)
        ? `Make the pattern: ${ringed}, and turn the plain ones off.${free}`
        : aims[/** @type {keyof aims} */ (goal)],
      centre
        ? `Pressing a cell changes it and ${others}.`
        : `Pressing a cell changes ${others}, but not itself.`,
      ...(this.states > 2 ? [`A change adds 1, and after ${this.states - 1} comes 0.`] : []),
      ...(this.locked.size > 0 ? ["A padlocked cell cannot be pressed, but it still changes."] : []),
      ...this.board.wrapRules(),
      `★★★ for ${counted(par, "press", "presses")}, ★★ for up to ${this.goodPresses()}, ★ for any solution.`,
    ];
  }

  /** @param {number[]} pressed @param {number} cell */
  move(pressed, cell) {
    if (this.locked.has(cell)) return "That cell is locked.";
    return pressed.map((times, other) => (other === cell ? times + 1 : times));
  }

  /** @param {number[]} before @param {number[]} after */
  changes(before, after) {
    const values = this.values(after);
    const pressed = after.findIndex((times, cell) => times !== before[cell]);
    return new Map(this.effect(pressed).map((cell) => [cell, this.stateName(values[cell])]));
  }

  /** @param {number} cell @param {number} value @returns {Required<Pick<Face, "marks">> & Face} */
  face(cell, value) {
    const wanted = this.goal[cell];
    /** @type {NonNullable<Face["marks"]>} */
    const marks = [];
    if (wanted > 0) marks.push("wanted");
    if (this.monsters.has(cell)) marks.push("monster");
    if (this.locked.has(cell)) marks.push("locked");
    if (wanted === ANY_STATE && Array.isArray(this.level.goal)) marks.push("any");
    const label = [
      this.stateName(value),
      ...marks.map((mark) =>
        mark === "wanted" ? `must be ${this.stateName(wanted)}` : mark === "any" ? "does not matter" : mark,
      ),
    ];
    if (value > 0 && this.states === 2 && !this.monsters.has(cell)) marks.push("lamp");
    return {
      label: label.join(", "),
      tint: value > 0 ? value - 1 : undefined,
      text: this.states > 2 && value > 0 ? String(value) : undefined,
      badge: this.states > 2 && wanted > 0 ? `→${wanted}` : undefined,
      marks,
    };
  }

  /** @param {number[]} pressed */
  picture(pressed) {
    return { faces: this.values(pressed).map((value, cell) => this.face(cell, value)) };
  }

  /** @param {number[]} pressed @returns {Status} */
  status(pressed) {
    const { par } = this.level;
    const presses = sumOf(pressed);
    const wrong = this.values(pressed).filter((value, cell) => ![ANY_STATE, value].includes(this.goal[cell]));
    /** @type {Status["figures"]} */
    const figures = [
      ["Presses", presses],
      ["Par", par],
      ["Cells to fix", wrong.length],
    ];
    if (wrong.length > 0) return { figures, solved: false };
    const medal = presses <= par ? "perfect" : presses <= this.goodPresses() ? "good" : "pass";
    const message = `Solved in ${counted(presses, "press", "presses")}`;
    return {
      figures,
      solved: true,
      medal,
      message: presses <= par ? `${message}: par!` : `${message}; par is ${par}.`,
    };
  }

  solutionPresses() {
    const pressed = this.start.slice();
    for (const place of this.level.solution ?? []) ++pressed[this.board.at(place)];
    return pressed;
  }

  /** @param {number[]} pressed @returns {Hint} */
  hint(pressed) {
    this.planner ??= this.makePlanner();
    const { plan, proven } = this.planner.plan(pressed);
    const presses = counted(sumOf([...plan]), "press", "presses");
    const text = proven
      ? `A best move: ${presses} to go, and no fewer will do.`
      : `This way finishes in ${presses}. A shorter one may exist.`;
    return { cell: plan.findIndex((times) => times > 0), text: `Press the marked cell. ${text}` };
  }

  makePlanner() {
    let watched = 0;
    const numbers = this.goal.map((wanted) => (wanted === ANY_STATE ? -1 : watched++));
    const effects = this.first.map((_, cell) =>
      this.locked.has(cell)
        ? []
        : this.effect(cell)
            .map((other) => numbers[other])
            .filter((other) => other >= 0),
    );
    return new LightsPlanner(effects, this.states, this.solutionPresses());
  }

  solution() {
    const faces = this.solutionPresses().map((times, cell) => {
      const face = this.face(cell, this.first[cell]);
      if (times === 0) return face;
      face.marks.push("press");
      return { ...face, badge: `×${times}`, label: `${face.label}, press ${counted(times, "time")}` };
    });
    return { faces };
  }
}
