// Lights Out. A position lists the cells pressed, in order.
import { Board, symbolRows } from "./board.js";
import { LightsPlanner } from "./lights_hint.js";
import { OrderPlanner } from "./lights_order_hint.js";
import { ANY_STATE, LightsRules } from "./lights_rules.js";
import { explainedWay } from "./lights_steps.js";
import { partlyWired, rulesInWords } from "./lights_words.js";
import { counted } from "./words.js";

/** @param {number} count */
const pressesInWords = (count) => counted(count, "press", "presses");

/** @implements {Puzzle} */
export class Lights {
  /** @param {LightsLevel} level */
  constructor(level) {
    this.level = level;
    this.board = new Board(symbolRows(level.board), level);
    this.lights = new LightsRules(level, this.board);
    this.states = this.lights.states;
    this.marksWiring = partlyWired(this.lights);
    /** @type {number[]} */
    this.start = [];
    /** @type {LightsPlanner | OrderPlanner | undefined} */
    this.planner = undefined;
  }

  /** @param {number[]} presses */
  state(presses) {
    return this.lights.after(this.lights.first, presses);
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
    return [
      ...rulesInWords(this.lights),
      `★★★ for ${pressesInWords(this.level.par)}, ★★ for up to ${this.goodPresses()}, ★ for any solution.`,
    ];
  }

  /** @param {number[]} presses @param {number} cell */
  move(presses, cell) {
    if (this.lights.canPress(this.state(presses), cell)) return [...presses, cell];
    return this.lights.locked.has(cell) ? "That cell is locked." : "Only a lit cell can be pressed.";
  }

  /** @param {number[]} before @param {number[]} after */
  changes(before, after) {
    const { values } = this.state(after);
    return new Map(
      this.lights.effect(after[before.length]).map((cell) => [cell, this.stateName(values[cell])]),
    );
  }

  /** @param {number[]} before @param {number[]} after @returns {Step[]} */
  steps(before, after) {
    if (!this.level.monsters_move) return [];
    const { monsters } = this.state(before);
    return this.lights
      .flight(this.state(after).values, monsters, after[before.length])
      .map((to, place) => ({ from: monsters[place], to }))
      .filter(({ from, to }) => from !== to);
  }

  /** @param {number} cell @param {number} value @param {number} wanted @param {boolean} monster */
  face(cell, value, wanted, monster) {
    // With the goal "on" every cell would have a ring, which would tell nothing.
    const ringed = wanted > 0 && this.level.goal !== "on";
    /** @type {[boolean, Mark, string][]} */
    const notes = [
      [ringed, "wanted", `must be ${this.stateName(wanted)}`],
      [monster, "monster", "monster"],
      [this.lights.locked.has(cell), "locked", "locked"],
      [this.marksWiring && this.lights.wiring.has(cell), "wired", "own wiring"],
      [wanted === ANY_STATE && Array.isArray(this.level.goal), "any", "does not matter"],
    ];
    const holding = notes.filter(([holds]) => holds);
    const marks = holding.map(([, mark]) => mark);
    if (value > 0 && this.states === 2 && !monster) marks.push("lamp");
    return {
      label: [this.stateName(value), ...holding.map(([, , words]) => words)].join(", "),
      tint: value > 0 ? value - 1 : undefined,
      text: this.states > 2 && value > 0 ? String(value) : undefined,
      goal: this.states > 2 && ringed ? String(wanted) : undefined,
      marks,
    };
  }

  /** @param {number[]} presses */
  picture(presses) {
    const state = this.state(presses);
    const goal = this.lights.goal(state);
    const monsters = new Set(state.monsters);
    return {
      faces: state.values.map((value, cell) => this.face(cell, value, goal[cell], monsters.has(cell))),
    };
  }

  /** @param {number[]} presses @returns {Status} */
  status(presses) {
    const { par } = this.level;
    const made = presses.length;
    const state = this.state(presses);
    const wrong = this.lights.wrong(state);
    /** @type {Status["figures"]} */
    const figures = [
      ["Presses", made],
      ["Par", par],
      ["Cells to fix", wrong],
    ];
    if (wrong > 0) {
      const stuck = !state.values.some((_, cell) => this.lights.canPress(state, cell));
      return { figures, solved: false, message: stuck ? "No press is left. Undo, or restart." : undefined };
    }
    const medal = made <= par ? "perfect" : made <= this.goodPresses() ? "good" : "pass";
    const message = `Solved in ${pressesInWords(made)}`;
    return {
      figures,
      solved: true,
      medal,
      message: made <= par ? `${message}: par!` : `${message}; par is ${par}.`,
    };
  }

  /** @param {number[]} presses @returns {Hint} */
  hint(presses) {
    const explained = explainedWay(this.lights, presses);
    if (explained) {
      const { left, why } = explained;
      return {
        ...explained,
        text: `Press the marked cell. A best move: ${pressesInWords(left)} to go. ${why}`,
      };
    }
    this.planner ??= this.lights.ordered ? new OrderPlanner(this.lights) : new LightsPlanner(this.lights);
    const way = this.planner.way(presses);
    if ("undo" in way) {
      const reason = way.proven
        ? "The level cannot be solved from here."
        : "A short search found no way on, though there may be one.";
      return { text: `Undo ${pressesInWords(way.undo)}, to where a way is known. ${reason}`, undo: way.undo };
    }
    const text = way.proven
      ? `A best move: ${pressesInWords(way.left)} to go, and no fewer will do.`
      : `This way finishes in ${pressesInWords(way.left)}. A shorter one may exist.`;
    return { cell: way.cell, text: `Press the marked cell. ${text}` };
  }

  /** @returns {Solution} */
  solution() {
    const { solution, ordered } = this.lights;
    const faces = this.picture(this.start).faces.map((face, cell) => {
      const steps = [...solution.keys()].filter((step) => solution[step] === cell).map((step) => step + 1);
      if (steps.length === 0) return face;
      face.marks.push("press");
      const [badge, words] = ordered
        ? [steps.join(","), `at step ${steps.join(" and ")}`]
        : [`×${steps.length}`, counted(steps.length, "time")];
      return { ...face, badge, goal: undefined, label: `${face.label}, press ${words}` };
    });
    return { picture: { faces }, figures: this.status(solution).figures.slice(0, 2), position: solution };
  }
}
