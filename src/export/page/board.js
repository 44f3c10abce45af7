// The shape of a board: which cells there are, which touch, and where they are drawn.

/** @type {Place[]} */
export const SIDE_STEPS = [
  [-1, 0],
  [0, -1],
  [0, 1],
  [1, 0],
];
/** @type {Place[]} */
export const CORNER_STEPS = [
  [-1, -1],
  [-1, 1],
  [1, -1],
  [1, 1],
];
export const KING_STEPS = [...SIDE_STEPS, ...CORNER_STEPS];
/** In rows and half cells. @type {Place[]} */
const HEX_STEPS = [
  [-1, -1],
  [-1, 1],
  [0, -2],
  [0, 2],
  [1, -1],
  [1, 1],
];

export const NO_CELL = -1;
const ROOT_3 = Math.sqrt(3);
const TRIANGLE_SIDE = 1.5;

/**
 * @typedef {object} Cell
 * @property {number} row
 * @property {number} column
 * @property {number} across Its column; on a hex grid, half cells from the middle.
 */

/** @param {string[]} picture One character a cell. */
export function symbolRows(picture) {
  return picture.map((row) => [...row.replace(/\s/g, "")]);
}

/** Cells count from 0 in reading order, leaving out holes. */
export class Board {
  /** @param {string[][]} rows @param {Pick<Level, "grid" | "wrap">} keys */
  constructor(rows, { grid = "square", wrap = "none" }) {
    this.grid = grid;
    this.wrap = wrap;
    this.rowLengths = rows.map((row) => row.length);
    /** @type {Cell[]} */
    this.cells = [];
    rows.forEach((symbols, row) =>
      symbols.forEach((symbol, column) => {
        if (!symbol.startsWith("#")) this.cells.push({ row, column, across: this.across(row, column) });
      }),
    );
    this.index = new Map(this.cells.map(({ row, across }, cell) => [`${row},${across}`, cell]));
    /** Of the largest circle inside a cell, in the units of centre(). */
    this.radius = grid === "triangle" ? (TRIANGLE_SIDE * ROOT_3) / 6 : 0.5;
  }

  /** @param {number} row @param {number} column */
  across(row, column) {
    return this.grid === "hex" ? 2 * column - this.rowLengths[row] : column;
  }

  /** @param {Place} place */
  at([row, column]) {
    return this.index.get(`${row},${this.across(row, column)}`) ?? NO_CELL;
  }

  /** Each cell's symbol in a picture of this shape. @param {string[][]} rows */
  symbols(rows) {
    return this.cells.map(({ row, column }) => rows[row][column]);
  }

  /** The cell one step away, across a seam where the board wraps. @param {number} cell @param {Place} step */
  step(cell, [down, right]) {
    const around = (/** @type {number} */ value, /** @type {number} */ period, /** @type {string} */ axis) =>
      this.wrap === axis || this.wrap === "both" ? ((value % period) + period) % period : value;
    const row = around(this.cells[cell].row + down, this.rowLengths.length, "vertical");
    const across = around(this.cells[cell].across + right, this.rowLengths[0], "horizontal");
    return this.index.get(`${row},${across}`) ?? NO_CELL;
  }

  /** @param {number} cell */
  pointsUp(cell) {
    return (this.cells[cell].row + this.cells[cell].column) % 2 === 0;
  }

  /** @param {number} cell @returns {Place[]} */
  sideSteps(cell) {
    if (this.grid === "triangle")
      return [
        [0, -1],
        [0, 1],
        [this.pointsUp(cell) ? 1 : -1, 0],
      ];
    return this.grid === "hex" ? HEX_STEPS : SIDE_STEPS;
  }

  /** The distinct other cells that the steps reach. @param {number} cell @param {Place[]} steps */
  reach(cell, steps = this.sideSteps(cell)) {
    const reached = new Set(steps.map((step) => this.step(cell, step)));
    return [...reached].filter((other) => other !== NO_CELL && other !== cell);
  }

  /** @param {number} cell @returns {[x: number, y: number]} */
  centre(cell) {
    const { row, across } = this.cells[cell];
    if (this.grid === "square") return [across, row];
    if (this.grid === "hex") return [across / 2, (row * ROOT_3) / 2];
    return [(across * TRIANGLE_SIDE) / 2, (3 * row + (this.pointsUp(cell) ? 2 : 1)) * this.radius];
  }

  /** About its centre, for a radius of 1. @param {number} cell @returns {[x: number, y: number][]} */
  corners(cell) {
    const sides = this.sideSteps(cell).length;
    const first = this.grid === "square" ? Math.PI / 4 : this.pointsUp(cell) ? 0 : Math.PI;
    const far = 1 / Math.cos(Math.PI / sides);
    return Array.from({ length: sides }, (_, corner) => {
      const angle = first + (2 * Math.PI * corner) / sides;
      return [far * Math.sin(angle), -far * Math.cos(angle)];
    });
  }

  /** A sentence for the rules, where the board wraps. */
  wrapRules() {
    const edges = { horizontal: "The left and right", vertical: "The top and bottom", both: "Opposite" };
    return this.wrap === "none" ? [] : [`${edges[this.wrap]} edges are joined.`];
  }
}
