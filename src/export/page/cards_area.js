// Areas: the places that a card looks at.
import { CORNER_STEPS, KNIGHT_STEPS } from "./board.js";

/** @param {number} reach @returns {Place[]} */
function boxSteps(reach) {
  const offsets = Array.from({ length: 2 * reach + 1 }, (_, place) => place - reach);
  return offsets.flatMap((down) => offsets.map((right) => /** @type {Place} */ ([down, right])));
}

export class Areas {
  /** @param {import("./board.js").Board} board */
  constructor(board) {
    this.board = board;
    /** By area: its steps from a cell of each orientation, and its places from each cell.
     * @type {Map<Area, {steps: Place[][], places: number[][]}>} */
    this.known = new Map();
  }

  /** One entry for each place: the cell there, or NO_CELL for an edge. @param {number} cell @param {Area} area */
  places(cell, area) {
    const { board } = this;
    let known = this.known.get(area);
    if (!known) this.known.set(area, (known = { steps: [], places: [] }));
    if (known.places[cell]) return known.places[cell];
    if (area === "row" || area === "column" || area === "lines")
      return (known.places[cell] = board.inLines(cell, area));
    const up = board.pointsUp(cell);
    const steps = (known.steps[Number(up)] ??= board.distinctSteps(this.steps(area, up)));
    return (known.places[cell] = steps.map((step) => board.step(cell, step)));
  }

  /**
   * @param {Exclude<Area, "row" | "column" | "lines">} area
   * @param {boolean} up Whether it is seen from a triangle that points up.
   * @returns {Place[]}
   */
  steps(area, up) {
    if (Array.isArray(area)) return area;
    if (area === "corners") return CORNER_STEPS;
    if (area === "knight") return KNIGHT_STEPS;
    if (area === "king") return boxSteps(1);
    if (area === "sides") return this.stepsWithin(1, up);
    return "box" in area ? boxSteps(area.box) : this.stepsWithin(area.steps, up);
  }

  /** Breadth first, on a grid with no end and no holes. @param {number} reach @param {boolean} up */
  stepsWithin(reach, up) {
    /** @type {Map<string, {step: Place, distance: number}>} */
    const reached = new Map([["0,0", { step: [0, 0], distance: 0 }]]);
    for (const { step, distance } of reached.values()) {
      if (distance === reach) break;
      for (const [down, right] of this.board.sideSteps(up === ((step[0] + step[1]) % 2 === 0))) {
        /** @type {Place} */
        const next = [step[0] + down, step[1] + right];
        if (!reached.has(String(next))) reached.set(String(next), { step: next, distance: distance + 1 });
      }
    }
    return [...reached.values()].map(({ step }) => step);
  }
}
