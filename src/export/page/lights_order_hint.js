// Finding a way to finish a lights position where the order of presses matters.
import { LightsPlanner } from "./lights_hint.js";

/** What each search may spend: for each press tried, the board's cells and a little more. */
const ORDER_WORK = 8e6;
const PRESS_WORK = 30;
/** The most press sets that a lower bound looks at. */
const MOST_PLANS = 256;
/** What a press still to come counts for, against one made, once the search gives up on being shortest. */
const GREED = 3;

/**
 * Guesses how many presses will be left after one more. It is given the presses from the level's start, and
 * says what its own work was.
 * @typedef {(presses: number[]) => {work: number, left: (cell: number, wrong: number) => number}} Estimate
 */

/** Equal for equal states. Four cells fit one character. @param {LightsState} state */
function keyOf({ values, monsters }) {
  const codes = monsters.slice();
  for (let cell = 0; cell < values.length; cell += 4)
    codes.push(values[cell] | (values[cell + 1] << 4) | (values[cell + 2] << 8) | (values[cell + 3] << 12));
  return String.fromCharCode(...codes);
}

export class OrderPlanner {
  /** @param {import("./lights_rules.js").LightsRules} rules */
  constructor(rules) {
    this.rules = rules;
    /** With monsters that move, there is no order-free puzzle to learn from. */
    this.orderFree = rules.level.monsters_move ? undefined : new LightsPlanner(rules);
    /** By state. Each press leads to a known state with fewer left, so following them always finishes.
     * @type {Map<string, Way>} */
    this.known = new Map();
    this.learn(rules.first, rules.solution, true);
  }

  /** @param {LightsState} from @param {number[]} presses They finish it. @param {boolean} proven */
  learn(from, presses, proven) {
    let state = from;
    presses.forEach((cell, step) => {
      const [key, left] = [keyOf(state), presses.length - step];
      const old = this.known.get(key);
      if (!old || left < old.left || proven) this.known.set(key, { cell, left, proven });
      state = this.rules.after(state, [cell]);
    });
  }

  /**
   * A way on; or else how many presses to undo, and whether it is proven that some must be.
   * @param {number[]} presses
   * @returns {Way | {undo: number, proven: boolean}}
   */
  way(presses) {
    const { rules, known } = this;
    const states = [rules.first];
    for (const cell of presses) states.push(rules.after(states[states.length - 1], [cell]));
    const [here, ...earlier] = states.reverse().map(keyOf);
    const deadEnd = !known.has(here) && this.explore(states[0], presses);
    return known.get(here) ?? { undo: 1 + earlier.findIndex((key) => known.has(key)), proven: deadEnd };
  }

  /**
   * Learns a way on, if the work finds one. True where it is proven that there is none.
   * @param {LightsState} state @param {number[]} presses
   */
  explore(state, presses) {
    const { bound, guess, least } = this.estimates(presses);
    const exact = this.search(state, presses, bound, 1);
    const { way, exhausted } =
      exact.way || exact.exhausted ? exact : this.search(state, presses, guess, GREED);
    // The presses made and a way on are a solution, so together they are no shorter than par.
    const atLeast = Math.max(least, exact.reached, this.rules.level.par - presses.length);
    if (way) this.learn(state, way, way.length <= atLeast);
    return exhausted;
  }

  /**
   * `bound` is never too high, `guess` may be, and no way on from the presses is shorter than `least`.
   * @param {number[]} presses
   * @returns {{bound: Estimate, guess: Estimate, least: number}}
   */
  estimates(presses) {
    const { orderFree } = this;
    /** @type {Estimate} */
    const one = () => ({ work: 0, left: () => 1 });
    if (!orderFree) return { bound: one, guess: () => ({ work: 0, left: (_, wrong) => wrong }), least: 1 };

    // Any order of presses is also a set of them, so the smallest set that finishes is a lower bound.
    const { plan, proven } = orderFree.plan(presses);
    const all = orderFree.allPlans(plan, MOST_PLANS);
    const guess = this.nearestPlan(orderFree, all ?? [plan], presses.length);
    return {
      bound: all ? guess : one,
      guess,
      least: proven ? plan.reduce((sum, times) => sum + times, 0) : 1,
    };
  }

  /**
   * The fewest presses that any of the plans still needs.
   * @param {LightsPlanner} orderFree @param {Uint8Array[]} plans @param {number} made How many presses came before them.
   * @returns {Estimate}
   */
  nearestPlan(orderFree, plans, made) {
    const { states } = this.rules;
    // A press that changes nothing that matters may still light a cell to press. It is in no plan, and never owed.
    const matters = (/** @type {number} */ cell) => orderFree.matters(cell);
    return (presses) => {
      const lefts = new Array(plans[0].length).fill(Infinity);
      const since = presses.slice(made).filter(matters);
      for (const plan of plans) {
        const rest = plan.slice();
        for (const cell of since) rest[cell] = (rest[cell] + states - 1) % states;
        const weight = rest.reduce((sum, times) => sum + times, 0);
        rest.forEach((times, cell) => {
          const change = times > 0 ? -1 : matters(cell) ? states - 1 : 0;
          lefts[cell] = Math.min(lefts[cell], weight + change);
        });
      }
      return { work: plans.length * lefts.length, left: (cell) => lefts[cell] };
    };
  }

  /**
   * Weighted A*, which takes the newest of equally good positions. With a lower bound and a greed of 1, no way
   * is shorter than `reached`, and one that it finds is that short.
   * @param {LightsState} start @param {number[]} made @param {Estimate} estimate @param {number} greed
   * @returns {{way?: number[], exhausted: boolean, reached: number}}
   */
  search(start, made, estimate, greed) {
    const { rules } = this;
    const size = start.values.length;
    /** By priority: a way from the start, as its last press and those before it.
     * @type {{before: number[], cell?: number}[][]} */
    const queues = [[{ before: [] }]];
    const depths = new Map([[keyOf(start), 0]]);
    let [work, priority, reached] = [0, 0, 0];
    while (priority < queues.length) {
      const next = queues[priority]?.pop();
      if (!next) {
        ++priority;
        continue;
      }
      reached = Math.max(reached, priority);
      if (work > ORDER_WORK) return { exhausted: false, reached };
      const way = next.cell === undefined ? [] : [...next.before, next.cell];
      const state = rules.after(start, way);
      const ahead = estimate([...made, ...way]);
      work += ahead.work + way.length * PRESS_WORK;
      for (let cell = 0; cell < size; ++cell) {
        if (!rules.canPress(state, cell)) continue;
        work += size + PRESS_WORK;
        const child = rules.after(state, [cell]);
        const [key, depth] = [keyOf(child), way.length + 1];
        if ((depths.get(key) ?? Infinity) <= depth) continue;
        depths.set(key, depth);
        const wrong = rules.wrong(child);
        if (wrong === 0) return { way: [...way, cell], exhausted: false, reached: depth };
        const rank = depth + greed * ahead.left(cell, wrong);
        (queues[rank] ??= []).push({ before: way, cell });
        priority = Math.min(priority, rank);
      }
    }
    return { exhausted: true, reached };
  }
}
