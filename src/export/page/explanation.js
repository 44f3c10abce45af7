// What the games' explanations share.

/**
 * The cells that a step's text names as [row, column], each with the label that the board shows for it.
 * @param {import("./board.js").Board} board @param {ExplanationStep} step
 */
export function namedCells(board, { text }) {
  const places = [...text.matchAll(/\[(\d+), (\d+)\]/g)];
  return new Map(
    places.map(([, row, column]) => [board.at([Number(row), Number(column)]), `${row},${column}`]),
  );
}
