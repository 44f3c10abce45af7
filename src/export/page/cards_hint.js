// Finding a perfect layout near the player's own.
import { faultsOf } from "./cards_faults.js";
import { NO_CARD } from "./cards_rules.js";

/** How many cells and places one search may look at. */
const CARDS_WORK = 1e7;

export class CardsPlanner {
  /**
   * @param {import("./cards_rules.js").CardRules} rules
   * @param {CardsLevel} level
   * @param {number[]} solution
   */
  constructor(rules, level, solution) {
    this.rules = rules;
    this.level = level;
    /** Perfect layouts. */
    this.known = [solution];
  }

  /**
   * The perfect layout to steer toward. `deadEnd` is true where it is proven that none keeps all the cards
   * that are placed.
   * @param {number[]} layout
   * @param {number[]} left How many of each kind are in the hand.
   * @param {number} funds What is left of the budget.
   */
  plan(layout, left, funds) {
    const misplaced = (/** @type {number[]} */ target) =>
      layout.filter((kind, cell) => kind !== NO_CARD && kind !== target[cell]).length;
    const nearest = this.known.reduce((best, target) =>
      misplaced(target) < misplaced(best) ? target : best,
    );
    if (misplaced(nearest) === 0) return { target: nearest, deadEnd: false };
    const { found, complete } = this.complete(layout.slice(), left.slice(), funds);
    if (found) this.known.push(found);
    return { target: found ?? nearest, deadEnd: !found && complete };
  }

  /**
   * Tries the ways to place the rest of the hand.
   * @param {number[]} layout @param {number[]} left @param {number} budget
   */
  complete(layout, left, budget) {
    const { rules, level } = this;
    const free = [...layout.keys()].filter((cell) => layout[cell] === NO_CARD);
    const lastLook = rules.looks + CARDS_WORK;
    let complete = true;
    const isPerfect = () => {
      rules.looks += layout.length;
      if (rules.total(layout) !== level.perfect) return false;
      const faults = faultsOf(rules, layout);
      if (faults.some((fault) => fault.undecided)) complete = false;
      return faults.length === 0;
    };
    /** @type {(depth: number, gaps: number, funds: number) => boolean} */
    const fill = (depth, gaps, funds) => {
      if ((rules.looks += left.length) > lastLook) return (complete = false);
      if (depth === free.length) return isPerfect();
      const cell = free[depth];
      for (let kind = 0; kind < left.length; ++kind) {
        if (left[kind] === 0 || rules.costs[kind] > funds || !rules.takes(cell, kind)) continue;
        layout[cell] = kind;
        --left[kind];
        if (fill(depth + 1, gaps, funds - rules.costs[kind])) return true;
        ++left[kind];
      }
      layout[cell] = NO_CARD;
      return gaps > 0 && fill(depth + 1, gaps - 1, funds);
    };
    const gaps = level.optional ? Infinity : left.reduce((cells, count) => cells - count, free.length);
    const found = fill(0, gaps, budget);
    return { found: found ? layout : undefined, complete };
  }
}
