// The fewest presses that finish a Lights Out position. A plan says how often to press each cell.

/** What each search may spend, in steps of a few nanoseconds. */
const LIGHTS_WORK = 6e7;
const TRELLIS_STATE_WORK = 80;
/** Past this many cells that matter, the trellis's states are too large to be worth trying. */
const TRELLIS_CELLS = 150;

/** @param {ArrayLike<number> & Iterable<number>} plan */
function weightOf(plan) {
  let weight = 0;
  for (const times of plan) weight += times;
  return weight;
}

/** @param {Uint8Array} target @param {Uint8Array} source @param {number} times @param {number} states */
function addTimes(target, source, times, states) {
  for (let i = 0; i < target.length; ++i) target[i] = (target[i] + times * source[i]) % states;
}

export class LightsPlanner {
  /**
   * @param {number[][]} effects For each cell, which of the cells that matter to the goal its press changes.
   * @param {number} states
   * @param {number[]} solution A shortest plan from the start.
   */
  constructor(effects, states, solution) {
    this.effects = effects;
    this.states = states;
    this.watched = 1 + effects.flat().reduce((most, cell) => Math.max(most, cell), 0);
    /** Whole solutions, from the start. The last is the one that the last hint followed. */
    this.known = [solution, solution];
    /** @type {Uint8Array[] | null | undefined} */
    this.quiet = undefined;
  }

  /** @param {number[]} pressed How often each cell has been pressed. */
  plan(pressed) {
    const { states } = this;
    const rests = this.known.map((whole) =>
      Uint8Array.from(whole, (times, cell) => (times + states - (pressed[cell] % states)) % states),
    );
    // What is left of a shortest solution is shortest too.
    if (pressed.every((times, cell) => times % states <= this.known[0][cell]))
      return { plan: rests[0], proven: true };

    const valid = weightOf(rests[0]) < weightOf(rests[1]) ? rests[0] : rests[1];
    if (this.quiet === undefined) this.quiet = this.quietPlans();
    const best = this.byEnumeration(valid) ?? this.byTrellis(valid);
    const plan = best ?? this.shortened(valid);
    this.known[1] = pressed.map((times, cell) => (times + plan[cell]) % states);
    return { plan, proven: best !== null };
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
    const plan = valid.map((times, cell) => (this.effects[cell].length > 0 ? times : 0));
    let best = plan.slice();
    const visit = (/** @type {number} */ depth) => {
      if (depth === quiet.length) {
        if (weightOf(plan) < weightOf(best)) best = plan.slice();
        return;
      }
      for (let times = 0; times < states; ++times) {
        visit(depth + 1);
        addTimes(plan, quiet[depth], 1, states);
      }
    };
    visit(0);
    return best;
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
        for (let times = 0; times < states && before.weight + times < limit; ++times) {
          if (changed.some((other) => lastPress[other] === cell && before.owed[other] !== times)) continue;
          const owed = before.owed.slice();
          for (const other of changed) owed[other] = (owed[other] + states - times) % states;
          const key = String.fromCharCode(...owed);
          const weight = before.weight + times;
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
