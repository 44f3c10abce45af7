// Playing on a drawing by mouse, touch and keyboard.

/** A finger that stays this many milliseconds asks for the preview, and makes no move. */
const HOLD = 450;

/**
 * Where an arrow key leads. Left and right follow reading order, so they reach every cell of any shape.
 * @param {import("./board.js").Board} board @param {number} from @param {string} key
 */
function cellAfterKey({ cells }, from, key) {
  if (key === "Home" || key === "End") return key === "Home" ? 0 : cells.length - 1;
  if (key === "ArrowLeft") return Math.max(from - 1, 0);
  if (key === "ArrowRight") return Math.min(from + 1, cells.length - 1);
  if (key !== "ArrowUp" && key !== "ArrowDown") return undefined;
  const down = key === "ArrowDown" ? 1 : -1;
  // Between two hex cells, lean left and right on alternate rows, so as to keep straight on.
  const across = cells[from].across + (cells[from].row % 2 === 0 ? 0.1 : -0.1);
  const distance = (/** @type {number} */ cell) =>
    (cells[cell].row - cells[from].row) * down * 1e5 + Math.abs(cells[cell].across - across);
  const beyond = [...cells.keys()].filter((cell) => (cells[cell].row - cells[from].row) * down > 0);
  return beyond.sort((a, b) => distance(a) - distance(b))[0] ?? from;
}

export class BoardInput {
  /**
   * @param {import("./drawing.js").Drawing} drawing
   * @param {(cell: number) => void} choose
   * @param {() => void} pointingChanged
   */
  constructor(drawing, choose, pointingChanged) {
    this.drawing = drawing;
    /** The cell whose move is previewed. @type {number | undefined} */
    this.pointed = undefined;
    /** The cell with the focus, while the keyboard is in use. @type {number | undefined} */
    this.focused = undefined;
    this.cursor = 0;

    /** @type {(pointed?: number, focused?: number) => void} */
    const point = (pointed, focused) => {
      [this.pointed, this.focused] = [pointed, focused];
      pointingChanged();
    };
    let [pressedAt, held] = [0, false];
    drawing.element.addEventListener(
      "pointerdown",
      (event) => ([pressedAt, held] = [event.timeStamp, false]),
    );
    drawing.element.addEventListener("pointerup", (event) => {
      held = event.pointerType !== "mouse" && event.timeStamp - pressedAt >= HOLD;
    });
    drawing.element.addEventListener("contextmenu", (event) => event.preventDefault());
    drawing.targets.forEach((target, cell) => {
      target.setAttribute("role", "button");
      target.setAttribute("tabindex", cell === 0 ? "0" : "-1");
      target.dataset.place = `${drawing.board.cells[cell].row},${drawing.board.cells[cell].column}`;
      target.addEventListener("pointerenter", () => point(cell));
      target.addEventListener("pointerleave", () => point());
      target.addEventListener("blur", () => point());
      target.addEventListener("focus", () => {
        drawing.targets[this.cursor].setAttribute("tabindex", "-1");
        target.setAttribute("tabindex", "0");
        this.cursor = cell;
        if (target.matches(":focus-visible")) point(cell, cell);
      });
      // Once a move is made, the player wants to see the board and not the next preview.
      target.addEventListener("click", ({ detail }) => {
        point();
        // A screen reader's click has no `detail`, and follows no pointer.
        if (!held || detail === 0) choose(cell);
      });
      target.addEventListener("keydown", (event) => {
        if (event.altKey || event.ctrlKey || event.metaKey) return;
        const next = cellAfterKey(drawing.board, cell, event.key);
        if (next !== undefined) {
          drawing.targets[next].focus();
          point(next, next);
        } else if (event.key === "Enter" || event.key === " ") {
          point(undefined, cell);
          if (!event.repeat) choose(cell);
        } else {
          return;
        }
        event.preventDefault();
      });
    });
  }

  focus(cell = this.cursor) {
    this.drawing.targets[cell].focus();
  }

  /** Focuses a cell, and scrolls a large board to it. @param {number} cell */
  reveal(cell) {
    const target = this.drawing.targets[cell];
    target.focus({ preventScroll: true });
    target.scrollIntoView({ block: "nearest", inline: "nearest" });
  }
}
