// What a press does, and what the goal asks for.
import { CORNER_STEPS, KING_STEPS, KNIGHT_STEPS, symbolRows } from "./board.js";

export const ANY_STATE = -1;
/** @type {Record<string, Place[]>} */
const TOGGLE_STEPS = { corners: CORNER_STEPS, king: KING_STEPS, knight: KNIGHT_STEPS };

export class LightsRules {
  /** @param {LightsLevel} level @param {import("./board.js").Board} board */
  constructor(level, board) {
    const cellsAt = (/** @type {Place[]} */ places = []) => places.map((place) => board.at(place));
    this.level = level;
    this.board = board;
    this.states = level.states ?? 2;
    this.ordered = Boolean(level.lit_only || level.monsters_move);
    this.locked = new Set(cellsAt(level.locked));
    this.wiring = new Map(level.wiring?.map(({ press, changes }) => [board.at(press), cellsAt(changes)]));
    this.solution = cellsAt(level.solution);
    /** By cell, worked out when first needed. @type {number[][]} */
    this.effects = [];
    /** Likewise. @type {number[][]} */
    this.sides = [];
    /** @type {LightsState} */
    this.first = {
      values: this.digits(level.board),
      monsters: cellsAt(level.monsters).sort((a, b) => a - b),
    };
    this.firstGoal = this.goalAround(this.first.monsters);
  }

  /** @param {string[]} picture */
  digits(picture) {
    return this.board
      .symbols(symbolRows(picture))
      .map((symbol) => (symbol === "?" ? ANY_STATE : Number(symbol)));
  }

  /** @param {number} cell */
  beside(cell) {
    return (this.sides[cell] ??= this.board.reach(cell));
  }

  /** @param {number[]} monsters */
  goalAround(monsters) {
    const { goal = "off" } = this.level;
    if (Array.isArray(goal)) return this.digits(goal);
    const elsewhere = { off: 0, on: 1, same: ANY_STATE, trap: ANY_STATE, "trap-exact": 0 }[goal];
    const wanted = this.board.cells.map(() => elsewhere);
    for (const monster of goal.startsWith("trap") ? monsters : []) {
      for (const cell of this.beside(monster)) if (!monsters.includes(cell)) wanted[cell] = 1;
    }
    return wanted;
  }

  /** The state that each cell must have. The goal "same" names none. @param {LightsState} state */
  goal({ monsters }) {
    return this.level.monsters_move ? this.goalAround(monsters) : this.firstGoal;
  }

  /** How many cells keep a state from the goal. @param {LightsState} state */
  wrong(state) {
    const { values } = state;
    if (this.level.goal === "same") {
      const counts = new Array(this.states).fill(0);
      for (const value of values) ++counts[value];
      return values.length - Math.max(...counts);
    }
    const goal = this.goal(state);
    let wrong = 0;
    for (let cell = 0; cell < goal.length; ++cell)
      if (goal[cell] !== ANY_STATE && goal[cell] !== values[cell]) ++wrong;
    return wrong;
  }

  /** The cells that a press changes. @param {number} cell */
  effect(cell) {
    return (this.effects[cell] ??= this.wiring.get(cell) ?? this.toggled(cell));
  }

  /** @param {number} cell */
  toggled(cell) {
    const { toggle = "sides", centre = true } = this.level;
    const others =
      toggle === "lines"
        ? this.board.inLines(cell, toggle)
        : this.board.reach(cell, Array.isArray(toggle) ? toggle : TOGGLE_STEPS[toggle]);
    return centre ? [cell, ...others] : others;
  }

  /** @param {LightsState} state @param {number} cell */
  canPress({ values }, cell) {
    return !this.locked.has(cell) && !(this.level.lit_only && values[cell] === 0);
  }

  /**
   * Where each monster is after its step.
   * @param {number[]} values After the press. @param {number[]} monsters @param {number} pressed
   */
  flight(values, monsters, pressed) {
    const wishes = monsters.map((monster) => {
      let [wish, farthest] = [monster, -1];
      for (const cell of this.beside(monster)) {
        if (values[cell] !== 0 || monsters.includes(cell)) continue;
        const distance = this.board.squaredDistance(cell, pressed);
        if (distance >= farthest) [wish, farthest] = [distance > farthest ? cell : monster, distance];
      }
      return wish;
    });
    return wishes.map((wish, place) =>
      wishes.indexOf(wish) === wishes.lastIndexOf(wish) ? wish : monsters[place],
    );
  }

  /** @param {LightsState} state @param {number[]} presses In order. @returns {LightsState} */
  after(state, presses) {
    const values = state.values.slice();
    let { monsters } = state;
    for (const pressed of presses) {
      for (const cell of this.effect(pressed)) values[cell] = (values[cell] + 1) % this.states;
      if (this.level.monsters_move) monsters = this.flight(values, monsters, pressed).sort((a, b) => a - b);
    }
    return { values, monsters };
  }

  /** How often each cell is pressed. @param {number[]} presses */
  tally(presses) {
    const times = this.board.cells.map(() => 0);
    for (const cell of presses) ++times[cell];
    return times;
  }
}
