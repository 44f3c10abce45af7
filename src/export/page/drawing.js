// A board as SVG. A cell is drawn about its centre, with the largest circle inside it of radius 1.
import { svg } from "./dom.js";

/** The marks that page.html defines a symbol for, in the order drawn. */
const SYMBOL_MARKS = /** @type {const} */ (["lamp", "monster", "locked", "any", "fault", "wired"]);

/** @param {string} text @param {string} kind @param {number} x @param {number} y */
function pill(text, kind, x, y) {
  const width = 0.36 + 0.26 * text.length;
  return svg(
    "g",
    { class: kind, transform: `translate(${x} ${y})` },
    svg("rect", { x: -width / 2, y: -0.29, width, height: 0.58, rx: 0.29 }),
    svg("text", { transform: "scale(.025)", y: 6 }, text),
  );
}

export class Drawing {
  /** @param {import("./board.js").Board} board */
  constructor(board) {
    this.board = board;
    const cells = [...board.cells.keys()];
    this.centres = cells.map((cell) => board.centre(cell).map((length) => length / board.radius));
    /** What takes the pointer and the focus. They last, so that redrawing never swallows a click. */
    this.targets = cells.map((cell) => svg("g", { class: "cell" }, this.outline(cell, "base", 0.78)));
    this.faces = cells.map(() => svg("g"));
    this.drawn = cells.map(() => "");
    this.trail = svg("polyline", { class: "trail" });
    this.overlay = svg("g");
    for (const cell of cells) for (const layer of [this.targets, this.faces]) this.placed(layer[cell], cell);

    const [[left, width], [top, height]] = [0, 1].map((axis) => {
      const ends = cells.flatMap((cell) =>
        board.corners(cell).map((corner) => this.centres[cell][axis] + corner[axis]),
      );
      return [Math.min(...ends) - 0.2, Math.max(...ends) - Math.min(...ends) + 0.4];
    });
    this.element = svg(
      "svg",
      { class: "board", viewBox: `${left} ${top} ${width} ${height}` },
      svg("g", {}, ...this.targets),
      svg("g", { class: "paint", "aria-hidden": "true" }, this.trail, ...this.faces, this.overlay),
    );
    this.element.style.setProperty("--across", String(width / 2));
    this.element.style.setProperty("--down", String(height / 2));
  }

  /** @param {SVGElement} element @param {number} cell */
  placed(element, cell) {
    element.setAttribute("transform", `translate(${this.centres[cell].join(" ")})`);
    return element;
  }

  /** @param {number} cell @param {string} kind @param {number} scale */
  outline(cell, kind, scale) {
    const points = this.board
      .corners(cell)
      .flat()
      .map((length) => (length * scale).toFixed(3));
    return svg("polygon", { class: kind, points: points.join(" ") });
  }

  /** A rim and a lettered disc, which a card does not hide. @param {number} cell @param {Swatch} terrain */
  terrainParts(cell, { letter, tint }) {
    const disc = svg(
      "g",
      { class: "terrain-letter", transform: "translate(.52 -.52)" },
      svg("circle", { class: `tint-${tint}`, r: 0.3 }),
      svg("text", { class: "glyph", transform: "scale(.024)", y: 6 }, letter),
    );
    return [this.outline(cell, `terrain tint-${tint}`, 0.87), disc];
  }

  /** @param {number} cell @param {Face} face */
  parts(cell, { tint, figure, text, badge, marks = [], terrain }) {
    const parts = [];
    if (terrain) parts.push(...this.terrainParts(cell, terrain));
    if (figure !== undefined)
      parts.push(svg("use", { class: `figure tint-${tint}`, href: `#figure-${figure}` }));
    for (const ring of /** @type {const} */ (["wanted", "open", "here", "press"])) {
      if (marks.includes(ring))
        parts.push(this.outline(cell, `ring ring-${ring}`, ring === "wanted" ? 0.72 : 0.87));
    }
    for (const mark of SYMBOL_MARKS)
      if (marks.includes(mark)) parts.push(svg("use", { href: `#mark-${mark}` }));
    if (text) {
      // A monster has the middle of its cell.
      const size = figure !== undefined ? 0.034 : 0.056;
      parts.push(
        marks.includes("monster")
          ? pill(text, "badge", -0.5, 0.55)
          : svg("text", { class: "glyph", transform: `scale(${size})`, y: 6 }, text),
      );
    }
    if (badge) parts.push(pill(badge, "badge", 0.45, 0.6));
    return parts;
  }

  /** @param {Picture} picture */
  show({ faces, trail = [] }) {
    faces.forEach((face, cell) => {
      const spelling = JSON.stringify(face);
      if (spelling === this.drawn[cell]) return;
      this.drawn[cell] = spelling;
      const lit = face.tint !== undefined && face.figure === undefined;
      const { row, column } = this.board.cells[cell];
      this.targets[cell].setAttribute("aria-label", `Row ${row + 1}, column ${column + 1}: ${face.label}`);
      this.targets[cell].setAttribute("class", lit ? `cell tint-${face.tint}` : "cell unlit");
      this.faces[cell].setAttribute(
        "class",
        `face${lit ? " lit" : ""}${face.marks?.includes("faded") ? " faded" : ""}`,
      );
      this.faces[cell].replaceChildren(...this.parts(cell, face));
    });
    this.trail.setAttribute("points", trail.flatMap((cell) => this.centres[cell]).join(" "));
  }

  /** A pale monster where it would be, and an arrow to it. @param {Step} step */
  arrow({ from, to }) {
    const [right, down] = [0, 1].map((axis) => this.centres[to][axis] - this.centres[from][axis]);
    const turn = `rotate(${(Math.atan2(down, right) * 180) / Math.PI})`;
    const parts = [
      svg("use", { class: "ghost", href: "#mark-monster" }),
      svg("use", { href: "#mark-step", transform: turn }),
    ];
    const { row, column } = this.board.cells[to];
    return this.placed(svg("g", { class: "step", "data-to": `${row},${column}` }, ...parts), to);
  }

  /**
   * @param {Map<number, string>} changes What the move under the pointer would do.
   * @param {Step[]} steps Likewise.
   * @param {number | undefined} hinted
   * @param {number | undefined} focused
   */
  annotate(changes, steps, hinted, focused) {
    const marks = [...changes].map(([cell, note]) =>
      this.placed(
        svg(
          "g",
          { class: "change" },
          this.outline(cell, "ring ring-change", 0.9),
          ...(note ? [pill(note, "note", 0, -0.6)] : []),
        ),
        cell,
      ),
    );
    marks.unshift(...steps.map((step) => this.arrow(step)));
    if (focused !== undefined)
      marks.unshift(this.placed(this.outline(focused, "ring ring-focus", 1), focused));
    if (hinted !== undefined) {
      const hint = svg(
        "g",
        { class: "hinted" },
        this.outline(hinted, "ring ring-hint", 0.95),
        pill("hint", "note", 0, 0.75),
      );
      marks.push(this.placed(hint, hinted));
    }
    this.overlay.replaceChildren(...marks);
  }
}
