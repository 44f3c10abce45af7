// Finding a perfect layout near the player's own. Every search is bounded, so a nearer one may exist.
import { faultsOf } from "./cards_faults.js";
import { Changes, imagesOf } from "./cards_near.js";
import { NO_CARD } from "./cards_rules.js";

/** How many cells and places each of a hint's two searches may look at. */
const CARDS_WORK = 1e7;

/** The cells in which two layouts differ. @param {number[]} layout @param {number[]} target */
export function differences(layout, target) {
  return [...layout.keys()].filter((cell) => layout[cell] !== target[cell]);
}

/** How many placed cards a target does not keep. @param {number[]} layout @param {number[]} target */
function misplaced(layout, target) {
  return differences(layout, target).filter((cell) => layout[cell] !== NO_CARD).length;
}

/**
 * By differing cells, and then by misplaced cards. Each hinted move lessens it, so following hints finishes.
 * @param {number[]} layout @param {number[]} target
 */
function distance(layout, target) {
  return differences(layout, target).length * (layout.length + 1) + misplaced(layout, target);
}

/** @param {number[]} items @param {number} size @param {number} from @returns {Generator<number[]>} */
function* subsets(items, size, from = 0) {
  if (size === 0) return yield [];
  for (let first = from; first + size <= items.length; ++first)
    for (const rest of subsets(items, size - 1, first + 1)) yield [items[first], ...rest];
}

export class CardsPlanner {
  /** @param {import("./cards.js").Cards} game @param {number[]} solution */
  constructor(game, solution) {
    this.game = game;
    this.rules = game.scoring;
    this.free = [...game.start.keys()].filter((cell) => game.start[cell] === NO_CARD);
    this.changes = new Changes(this.rules, this.free);
    /** Perfect layouts. */
    this.known = [solution, ...imagesOf(this.rules, solution).filter((image) => this.isPerfect(image))];
    /** How far the last hint's layout was from its target. */
    this.lastDistance = 0;
  }

  /** Whether the player could make this layout, and it would win. @param {number[]} layout */
  isPerfect(layout) {
    const { game, rules } = this;
    rules.looks += layout.length;
    const allowed = (/** @type {number} */ kind, /** @type {number} */ cell) =>
      game.start[cell] === NO_CARD ? kind === NO_CARD || rules.takes(cell, kind) : kind === game.start[cell];
    return (
      layout.every(allowed) &&
      game.left(layout).every((left) => left >= 0) &&
      game.funds(layout) >= 0 &&
      game.status(layout, 0, true).solved
    );
  }

  /** @param {number[]} layout */
  nearest(layout) {
    return this.known.reduce((best, target) =>
      distance(layout, target) < distance(layout, best) ? target : best,
    );
  }

  /**
   * The perfect layout to steer toward. `deadEnd` is true where it is proven that none keeps all the cards
   * that are placed.
   * @param {number[]} layout
   */
  plan(layout) {
    const { game, rules } = this;
    if (game.level.optional || game.toPlace(layout) === 0) {
      const gain = game.level.perfect - rules.total(layout);
      for (const changed of this.changes.gaining(layout, gain, rules.looks + CARDS_WORK)) {
        if (!this.isPerfect(changed)) continue;
        this.known.push(changed);
        break;
      }
    }
    // While the player is getting closer, the long search has had its turn.
    const deadEnd = distance(layout, this.nearest(layout)) >= this.lastDistance && this.liftFewest(layout);
    const target = this.nearest(layout);
    this.lastDistance = distance(layout, target);
    return { target, deadEnd };
  }

  /**
   * Lifts no card, then any one, any two and so on, until the hand completes a perfect layout, which it learns.
   * True where it is proven that some card must be lifted.
   * @param {number[]} layout
   */
  liftFewest(layout) {
    const { rules } = this;
    const lastLook = rules.looks + CARDS_WORK;
    const placed = this.free.filter((cell) => layout[cell] !== NO_CARD);
    const known = misplaced(layout, this.nearest(layout));
    let deadEnd = false;
    for (let lifts = 0; lifts < known; ++lifts) {
      for (const lifted of subsets(placed, lifts)) {
        const rest = layout.map((kind, cell) => (lifted.includes(cell) ? NO_CARD : kind));
        const { found, complete } = this.complete(rest, lastLook);
        if (lifts === 0) deadEnd = !found && complete;
        if (found) this.known.push(rest);
        if (found || rules.looks > lastLook) return deadEnd;
      }
    }
    return deadEnd;
  }

  /**
   * Tries the ways to place the rest of the hand, and leaves a perfect one in `layout`.
   * @param {number[]} layout @param {number} lastLook
   */
  complete(layout, lastLook) {
    const { rules, game } = this;
    const empty = this.free.filter((cell) => layout[cell] === NO_CARD);
    const left = game.left(layout);
    rules.looks += layout.length;
    let complete = true;
    const wins = () => {
      if (rules.total(layout) !== game.level.perfect) return false;
      const faults = faultsOf(rules, layout);
      if (faults.some((fault) => fault.undecided)) complete = false;
      return faults.length === 0;
    };
    /** @type {(depth: number, gaps: number, funds: number) => boolean} */
    const fill = (depth, gaps, funds) => {
      if ((rules.looks += left.length) > lastLook) return (complete = false);
      if (depth === empty.length) return wins();
      const cell = empty[depth];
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
    const gaps = game.level.optional ? Infinity : left.reduce((cells, count) => cells - count, empty.length);
    const found = fill(0, gaps, game.funds(layout));
    return { found, complete };
  }
}
