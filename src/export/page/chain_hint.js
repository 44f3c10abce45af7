// Finding a way to clear the rest of a chain board. An order lists the cells taken.

/** How many positions one hint may visit. */
const CHAIN_WORK = 60000;

export class ChainPlanner {
  /**
   * @param {number[]} pieces The cells that hold one.
   * @param {number[][]} links For each cell, the pieces that match it in its row and column.
   * @param {(order: number[], taken: boolean[]) => number[]} movesAfter
   * @param {number[]} solution
   */
  constructor(pieces, links, movesAfter, solution) {
    this.pieces = pieces;
    this.links = links;
    this.movesAfter = movesAfter;
    /** Orders that clear the board. */
    this.known = [solution];
    this.work = 0;
  }

  /**
   * The next piece to take; or else how many moves to undo, and whether it is proven that some must be.
   * @param {number[]} order
   * @returns {{next: number} | {undo: number, proven: boolean}}
   */
  plan(order) {
    this.work = 0;
    let proven = false;
    for (let kept = order.length; ; --kept) {
      const prefix = order.slice(0, kept);
      const whole =
        this.known.find((known) => prefix.every((cell, step) => known[step] === cell)) ?? this.search(prefix);
      if (whole) return kept === order.length ? { next: whole[kept] } : { undo: order.length - kept, proven };
      if (kept === order.length) proven = this.work <= CHAIN_WORK;
    }
  }

  /**
   * Whether the pieces left hang together, with at most one that has to be last.
   * @param {number} from @param {boolean[]} taken @param {number} left
   */
  mayClear(from, taken, left) {
    const seen = new Set([from]);
    let ends = 0;
    for (const cell of seen) {
      const open = this.links[cell].filter((other) => !taken[other] || other === from);
      if (cell !== from && open.length < 2 && ++ends > 1) return false;
      for (const other of open) seen.add(other);
    }
    return seen.size === left + 1;
  }

  /** An order that clears the board, if the work left finds one. @param {number[]} prefix Not empty. */
  search(prefix) {
    const order = prefix.slice();
    const taken = this.links.map((_, cell) => order.includes(cell));
    const dead = new Set();
    const choices = (/** @type {number} */ cell) => this.links[cell].filter((other) => !taken[other]).length;
    /** @type {(from: number) => boolean} */
    const extend = (from) => {
      if (order.length === this.pieces.length) return true;
      if (++this.work > CHAIN_WORK) return false;
      // The moves are in the key because the way by which a piece was reached may bar some.
      const moves = this.movesAfter(order, taken);
      const key = String.fromCharCode(...this.pieces.map((cell) => Number(taken[cell])), from, ...moves);
      if (dead.has(key) || !this.mayClear(from, taken, this.pieces.length - order.length)) return false;
      for (const cell of moves.sort((a, b) => choices(a) - choices(b))) {
        taken[cell] = true;
        order.push(cell);
        if (extend(cell)) return true;
        order.pop();
        taken[cell] = false;
      }
      dead.add(key);
      return false;
    };
    if (!extend(order[order.length - 1])) return undefined;
    this.known.push(order);
    return order;
  }
}
