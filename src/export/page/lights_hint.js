// The fewest presses that finish a Lights Out position, in any order. A plan says how often to press each cell.
//
// Inside, a plan has one more entry, at its start, for a button that costs nothing. For the goal "same" it changes
// every cell, so that all the states in which the cells may end are one goal. Otherwise it changes none.
import { ANY_STATE } from "./lights_rules.js";

/** What each search may spend, in steps of a few nanoseconds. */
const LIGHTS_WORK = 6e7;
const TRELLIS_STATE_WORK = 80;
/** Past this many cells that matter, the trellis's states are too large to be worth trying. */
const TRELLIS_CELLS = 150;

/** @param {Uint8Array} plan */
function weightOf(plan) {
  let weight = 0;
  for (let button = 1; button < plan.length; ++button) weight += plan[button];
  return weight;
}

/** @param {Uint8Array} target @param {Uint8Array} source @param {number} times @param {number} states */
function addTimes(target, source, times, states) {
  for (let i = 0; i < target.length; ++i) target[i] = (target[i] + times * source[i]) % states;
}

export class LightsPlanner {
  /** @param {import("./lights_rules.js").LightsRules} rules */
  constructor(rules) {
    const same = rules.level.goal === "same";
    let watched = 0;
    const numbers = rules.firstGoal.map((wanted) => (wanted === ANY_STATE && !same ? -1 : watched++));
    const changedBy = (/** @type {number} */ cell) =>
      rules.locked.has(cell) ? [] : rules.effect(cell).map((other) => numbers[other]);
    this.rules = rules;
    this.states = rules.states;
    this.watched = watched;
    /** For each button, which of the cells that matter to the goal it changes. */
    this.effects = [
      same ? numbers : [],
      ...numbers.map((_, cell) => changedBy(cell).filter((other) => other >= 0)),
    ];
    const solution = [0, ...rules.tally(rules.solution).map((times) => times % rules.states)];
    /** Whole solutions, from the start. The last is the one that the last hint followed. */
    this.known = [solution, solution];
    /** @type {Uint8Array[] | null | undefined} */
    this.quiet = undefined;
  }

  /** Whether a press changes any cell that matters to the goal. @param {number} cell */
  matters(cell) {
    return this.effects[cell + 1].length > 0;
  }

  /** @param {number[]} presses @returns {Way} */
  way(presses) {
    const { plan, proven } = this.plan(presses);
    return {
      cell: plan.findIndex((times) => times > 0),
      left: plan.reduce((sum, times) => sum + times, 0),
      proven,
    };
  }

  /** @param {number[]} presses */
  plan(presses) {
    const { states } = this;
    const pressed = [0, ...this.rules.tally(presses)];
    const rests = this.known.map((whole) =>
      Uint8Array.from(whole, (times, cell) => (times + states - (pressed[cell] % states)) % states),
    );
    // What is left of a shortest solution is shortest too, unless it is shortest only for the sake of its order.
    if (!this.rules.ordered && pressed.every((times, cell) => times % states <= this.known[0][cell]))
      return { plan: rests[0].slice(1), proven: true };

    const valid = weightOf(rests[0]) < weightOf(rests[1]) ? rests[0] : rests[1];
    if (this.quiet === undefined) this.quiet = this.quietPlans();
    const best = this.byEnumeration(valid) ?? this.byTrellis(valid);
    const plan = best ?? this.shortened(valid);
    this.known[1] = pressed.map((times, cell) => (times + plan[cell]) % states);
    return { plan: plan.slice(1), proven: best !== null };
  }

  /** Every plan that does what one from plan() does, or null where they are too many.
   * @param {Uint8Array} plan @param {number} most */
  allPlans(plan, most) {
    if (!this.quiet || this.states ** this.quiet.length > most) return null;
    /** @type {Uint8Array[]} */
    const plans = [];
    this.forEachPlan(Uint8Array.of(0, ...plan), this.quiet, (other) => plans.push(other.slice(1)));
    return plans;
  }

  /**
   * Plans that generate all those that change nothing that matters, or null where that is too much work.
   * Euclid's steps stand in for division, so any number of states will do.
   */
  quietPlans() {
    const { effects, states, watched } = this;
    // What a plan changes, then the plan.
    let live = effects.flatMap((changed, cell) => {
      const row = new Uint8Array(watched + effects.length);
      for (const other of [...changed, watched + cell]) row[other] = 1;
      return changed.length > 0 ? [row] : [];
    });
    let work = 0;
    for (let at = 0; at < watched; ++at) {
      const [first, ...others] = live.filter((row) => row[at] !== 0);
      if (!first) continue;
      let pivot = first;
      for (let row of others) {
        while (row[at] !== 0) {
          if (row[at] < pivot[at]) [pivot, row] = [row, pivot];
          addTimes(row, pivot, states - Math.floor(row[at] / pivot[at]), states);
          if ((work += row.length) > LIGHTS_WORK) return null;
        }
      }
      // Only the multiples of the pivot that leave this cell alone live on.
      const once = pivot.slice();
      while (pivot[at] !== 0) addTimes(pivot, once, 1, states);
      if (pivot.every((entry) => entry === 0)) live = live.filter((row) => row !== pivot);
    }
    return live.map((row) => row.slice(watched));
  }

  /** Tries every plan that ends as `valid` does. @param {Uint8Array} valid */
  byEnumeration(valid) {
    const { quiet, states } = this;
    if (!quiet || states ** quiet.length * valid.length * 4 > LIGHTS_WORK) return null;
    let best = valid;
    this.forEachPlan(valid, quiet, (plan) => {
      if (weightOf(plan) < weightOf(best)) best = plan.slice();
    });
    return best;
  }

  /**
   * Visits `valid` plus each sum of quiet plans, with no press of a button that changes nothing that matters.
   * @param {Uint8Array} valid @param {Uint8Array[]} quiet @param {(plan: Uint8Array) => void} visit
   */
  forEachPlan(valid, quiet, visit) {
    const plan = valid.map((times, cell) => (this.effects[cell].length > 0 ? times : 0));
    /** @type {(depth: number) => void} */
    const choose = (depth) => {
      if (depth === quiet.length) return visit(plan);
      for (let times = 0; times < this.states; ++times) {
        choose(depth + 1);
        addTimes(plan, quiet[depth], 1, this.states);
      }
    };
    choose(0);
  }

  /** Sweeps the cells, keeping the cheapest way to each set of changes still owed. @param {Uint8Array} valid */
  byTrellis(valid) {
    const { effects, states, watched } = this;
    if (watched > TRELLIS_CELLS) return null;
    const owedAtFirst = new Array(watched).fill(0);
    const lastPress = new Array(watched).fill(-1);
    effects.forEach((changed, cell) =>
      changed.forEach((other) => {
        owedAtFirst[other] = (owedAtFirst[other] + valid[cell]) % states;
        lastPress[other] = cell;
      }),
    );
    /** @typedef {{owed: number[], weight: number, cell: number, times: number, before?: Way}} Way */
    /** @type {Way[]} */
    let ways = [{ owed: owedAtFirst, weight: 0, cell: 0, times: 0 }];
    const limit = weightOf(valid);
    let work = 0;
    for (const [cell, changed] of effects.entries()) {
      if (changed.length === 0) continue;
      if ((work += ways.length * states * (watched + TRELLIS_STATE_WORK)) > LIGHTS_WORK) return null;
      /** @type {Map<string, Way>} */
      const next = new Map();
      for (const before of ways) {
        for (let times = 0; times < states; ++times) {
          const weight = before.weight + (cell > 0 ? times : 0);
          if (weight >= limit) break;
          if (changed.some((other) => lastPress[other] === cell && before.owed[other] !== times)) continue;
          const owed = before.owed.slice();
          for (const other of changed) owed[other] = (owed[other] + states - times) % states;
          const key = String.fromCharCode(...owed);
          if (weight >= (next.get(key)?.weight ?? limit)) continue;
          next.set(key, times === 0 ? before : { owed, weight, cell, times, before });
        }
      }
      ways = [...next.values()];
    }
    if (ways.length === 0) return valid;
    const plan = new Uint8Array(valid.length);
    for (let way = ways[0]; way.before; way = way.before) plan[way.cell] = way.times;
    return plan;
  }

  /** Adds quiet plans one at a time, where that helps. @param {Uint8Array} valid */
  shortened(valid) {
    let best = valid;
    for (const quiet of this.quiet ?? []) {
      const plan = best.slice();
      for (let times = 1; times < this.states; ++times) {
        addTimes(plan, quiet, 1, this.states);
        if (weightOf(plan) < weightOf(best)) best = plan.slice();
      }
    }
    return best;
  }
}
