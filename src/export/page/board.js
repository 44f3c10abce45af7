// The shape of a board: which cells there are, which touch, and where they are drawn.

/** @type {Place[]} */
const SIDE_STEPS = [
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
/** @type {Place[]} */
export const KNIGHT_STEPS = CORNER_STEPS.flatMap(([down, right]) => [
  [down, 2 * right],
  [2 * down, right],
]);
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

  /** "row 2, column 3". @param {number} cell */
  placeInWords(cell) {
    return `row ${this.cells[cell].row + 1}, column ${this.cells[cell].column + 1}`;
  }

  /** Each cell's symbol in a picture of this shape. @param {string[][]} rows */
  symbols(rows) {
    return this.cells.map(({ row, column }) => rows[row][column]);
  }

  /** @param {"horizontal" | "vertical"} axis */
  wraps(axis) {
    return this.wrap === axis || this.wrap === "both";
  }

  /** A row and a distance across, brought onto the board where it wraps. @param {number} row @param {number} across */
  wrapped(row, across) {
    const around = (
      /** @type {number} */ value,
      /** @type {number} */ period,
      /** @type {boolean} */ wraps,
    ) => (wraps ? ((value % period) + period) % period : value);
    return `${around(row, this.rowLengths.length, this.wraps("vertical"))},${around(across, this.rowLengths[0], this.wraps("horizontal"))}`;
  }

  /** The cell one step away, across a seam where the board wraps. @param {number} cell @param {Place} step */
  step(cell, [down, right]) {
    const { row, across } = this.cells[cell];
    return this.index.get(this.wrapped(row + down, across + right)) ?? NO_CELL;
  }

  /** One step for each place that these lead to, other than the one they start from. @param {Place[]} steps */
  distinctSteps(steps) {
    const byPlace = new Map(steps.map((step) => [this.wrapped(...step), step]));
    byPlace.delete(this.wrapped(0, 0));
    return [...byPlace.values()];
  }

  /** The other cells of a row, a column or both. @param {number} cell @param {"row" | "column" | "lines"} lines */
  inLines(cell, lines) {
    const { row, column } = this.cells[cell];
    return [...this.cells.keys()].filter(
      (other) =>
        other !== cell &&
        ((lines !== "column" && this.cells[other].row === row) ||
          (lines !== "row" && this.cells[other].column === column)),
    );
  }

  /** @param {number} cell */
  pointsUp(cell) {
    return (this.cells[cell].row + this.cells[cell].column) % 2 === 0;
  }

  /** @param {boolean} up For a triangle, whether it points up. @returns {Place[]} */
  sideSteps(up) {
    if (this.grid === "triangle")
      return [
        [0, -1],
        [0, 1],
        [up ? 1 : -1, 0],
      ];
    return this.grid === "hex" ? HEX_STEPS : SIDE_STEPS;
  }

  /** The distinct other cells that the steps reach. @param {number} cell @param {Place[]} steps */
  reach(cell, steps = this.sideSteps(this.pointsUp(cell))) {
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

  /** Between two centres, as a whole number, so that ties are exact. Not for triangles.
   * @param {number} a @param {number} b */
  squaredDistance(a, b) {
    const [down, right] = [
      this.cells[a].row - this.cells[b].row,
      this.cells[a].across - this.cells[b].across,
    ];
    return right * right + (this.grid === "hex" ? 3 : 1) * down * down;
  }

  /** About its centre, for a radius of 1. @param {number} cell @returns {[x: number, y: number][]} */
  corners(cell) {
    const sides = this.sideSteps(true).length;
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
    return this.wrap === "none"
      ? []
      : [
          `${edges[this.wrap]} sides of the board are joined, as the arrows show: cells at the two ends touch.`,
        ];
  }
}
