// Finding a perfect layout near the player's own.
import { NO_CARD } from "./cards_rules.js";

/** How many cards' scores one search may work out. */
const CARDS_WORK = 1.5e6;

export class CardsPlanner {
  /**
   * @param {import("./cards_rules.js").CardRules} rules
   * @param {number} perfect
   * @param {number[]} solution
   */
  constructor(rules, perfect, solution) {
    this.rules = rules;
    this.perfect = perfect;
    /** Perfect layouts. */
    this.known = [solution];
  }

  /**
   * The perfect layout to steer toward. `deadEnd` is true where it is proven that none keeps all the cards
   * that are placed.
   * @param {number[]} layout
   * @param {number[]} left How many of each kind are in the hand.
   */
  plan(layout, left) {
    const misplaced = (/** @type {number[]} */ target) =>
      layout.filter((kind, cell) => kind !== NO_CARD && kind !== target[cell]).length;
    const nearest = this.known.reduce((best, target) =>
      misplaced(target) < misplaced(best) ? target : best,
    );
    if (misplaced(nearest) === 0) return { target: nearest, deadEnd: false };
    const { found, complete } = this.complete(layout.slice(), left.slice());
    if (found) this.known.push(found);
    return { target: found ?? nearest, deadEnd: !found && complete };
  }

  /** Tries the ways to place the rest of the hand. @param {number[]} layout @param {number[]} left */
  complete(layout, left) {
    const free = [...layout.keys()].filter((cell) => layout[cell] === NO_CARD);
    let work = 0;
    /** @type {(depth: number, gaps: number) => boolean} */
    const fill = (depth, gaps) => {
      if (depth === free.length) {
        work += layout.length;
        return this.rules.total(layout) === this.perfect;
      }
      for (let kind = 0; kind < left.length && work < CARDS_WORK; ++kind) {
        if (left[kind] === 0) continue;
        layout[free[depth]] = kind;
        --left[kind];
        if (fill(depth + 1, gaps)) return true;
        ++left[kind];
      }
      layout[free[depth]] = NO_CARD;
      return gaps > 0 && work < CARDS_WORK && fill(depth + 1, gaps - 1);
    };
    const found = fill(
      0,
      left.reduce((gaps, count) => gaps - count, free.length),
    );
    return { found: found ? layout : undefined, complete: work < CARDS_WORK };
  }
}
