// Layouts that are likely to be perfect: one change away from the player's, or an image of a perfect one.
import { NO_CELL } from "./board.js";
import { NO_CARD, conditionsOf } from "./cards_rules.js";

/** @typedef {import("./cards_rules.js").CardRules} CardRules */
/** @typedef {[cell: number, kind: number]} Change */

/** For each cell, the cells whose score may depend on what it holds. @param {CardRules} rules */
function dependants({ board, areas, cards, neighbours, likes, present }) {
  const counts = present.flatMap((kind) => {
    const { each = [], when = [] } = cards[kind];
    return [...each, ...when.flatMap(conditionsOf)];
  });
  const looked = new Set([
    ...present.map((kind) => neighbours[kind]),
    ...counts.flatMap(({ area }) => (area ? [area] : [])),
  ]);
  const direct = board.cells.map((_, cell) => new Set([cell]));
  for (const cell of direct.keys()) {
    for (const area of looked)
      for (const other of areas.places(cell, area)) if (other !== NO_CELL) direct[other].add(cell);
  }
  // Whether a card is unhappy matters to those that look at it in turn.
  const twice = present.some((kind) => likes[kind].has("unhappy"));
  return direct.map((cells) => {
    const all = new Set(cells);
    for (const cell of twice ? cells : []) for (const other of direct[cell]) all.add(other);
    return [...all];
  });
}

export class Changes {
  /** @param {CardRules} rules @param {number[]} free The cells with no fixed card. */
  constructor(rules, free) {
    this.rules = rules;
    this.free = free;
    this.dependants = dependants(rules);
  }

  /**
   * The layouts that score `gain` more than this one, by one cell's change or by a swap of what two cells hold.
   * They need not be legal. It stops early once the rules have made `lastLook` looks.
   * @param {number[]} layout @param {number} gain @param {number} lastLook
   */
  *gaining(layout, gain, lastLook) {
    const { rules, free } = this;
    const scores = rules.scores(layout);
    const trial = layout.slice();
    const gainOf = (/** @type {Change[]} */ ...changes) => {
      for (const [cell, kind] of changes) trial[cell] = kind;
      let sum = 0;
      for (const cell of new Set(changes.flatMap(([changed]) => this.dependants[changed])))
        sum += rules.scoreAt(trial, cell) - scores[cell];
      for (const [cell] of changes) trial[cell] = layout[cell];
      return sum;
    };
    const changed = (/** @type {Change[]} */ ...changes) =>
      Object.assign(layout.slice(), Object.fromEntries(changes));

    /** By cell, then by kind + 1. @type {number[][]} */
    const alone = layout.map(() => []);
    for (const cell of free) {
      if (rules.looks > lastLook) return;
      for (const kind of [NO_CARD, ...rules.present]) {
        if ((alone[cell][kind + 1] = gainOf([cell, kind])) === gain && kind !== layout[cell])
          yield changed([cell, kind]);
      }
    }
    for (const a of free) {
      const touched = new Set(this.dependants[a]);
      for (const b of free) {
        if (b <= a || layout[a] === layout[b]) continue;
        if (rules.looks > lastLook) return;
        // Where no score depends on both cells, their gains add up.
        const together = this.dependants[b].some((cell) => touched.has(cell))
          ? gainOf([a, layout[b]], [b, layout[a]])
          : alone[a][layout[b] + 1] + alone[b][layout[a] + 1];
        if (together === gain) yield changed([a, layout[b]], [b, layout[a]]);
      }
    }
  }
}

/** A layout under each turn and reflection that maps the board onto itself. @param {CardRules} rules @param {number[]} layout */
export function imagesOf({ board }, layout) {
  const centres = layout.map((_, cell) => board.centre(cell));
  const [midX, midY] = [0, 1].map(
    (axis) => centres.reduce((sum, centre) => sum + centre[axis], 0) / centres.length,
  );
  const spot = (/** @type {number} */ x, /** @type {number} */ y) =>
    `${Math.round(x * 101)},${Math.round(y * 101)}`;
  const cellAt = new Map(centres.map(([x, y], cell) => [spot(x - midX, y - midY), cell]));
  const images = [];
  // Twelfths of a turn include the turns of every grid.
  for (let turn = 0; turn < 12; ++turn) {
    const [cos, sin] = [Math.cos((turn * Math.PI) / 6), Math.sin((turn * Math.PI) / 6)];
    for (const mirror of [1, -1]) {
      const sources = centres.flatMap(([x, y]) => {
        const [across, down] = [mirror * (x - midX), y - midY];
        return cellAt.get(spot(across * cos - down * sin, across * sin + down * cos)) ?? [];
      });
      if (sources.length === layout.length) images.push(sources.map((cell) => layout[cell]));
    }
  }
  return images;
}
