// A board as SVG. A cell is drawn about its centre, with the largest circle inside it of radius 1.
import { svg } from "./dom.js";
import { glyphClass } from "./swatch.js";
import { capitalised } from "./words.js";

/** The marks that art.svg defines a symbol for, in the order drawn. */
const SYMBOL_MARKS = /** @type {const} */ (["lamp", "monster", "locked", "any", "fault", "wired"]);

/** How far below the centre a badge lies, clear of the letter above it. */
const BADGE_Y = 0.6;
const MARGIN = 0.2;
/** The room that the arrows of a wrap take, on each side. */
const SEAM = 0.45;

/** @param {string} text @param {string} kind @param {number} y */
function pill(text, kind, y) {
  // A long text shrinks, to stay inside its cell.
  const width = 0.24 + 0.42 * text.length;
  return svg(
    "g",
    { class: kind, transform: `translate(0 ${y}) scale(${Math.min(1, 1.9 / width)})` },
    svg("rect", { x: -width / 2, y: -0.31, width, height: 0.62, rx: 0.31 }),
    svg("text", { transform: "scale(.035)", y: 6 }, text),
  );
}

/** A large digit on a dark disc. @param {string} digit @param {string} kind @param {number} x */
function disc(digit, kind, x) {
  return svg(
    "g",
    { class: kind, transform: `translate(${x} .42)` },
    svg("circle", { r: 0.47 }),
    svg("text", { transform: "scale(.048)", y: 6 }, digit),
  );
}

/** A cell's own letter or digit, which makes room for what shares the cell. @param {Face} face */
function glyph({ text = "", tint, figure, badge, goal, marks }) {
  if (marks?.includes("monster")) return disc(text, "badge", -0.42);
  const [x, y, size] =
    figure !== undefined
      ? [0, 0, 0.036]
      : goal
        ? [-0.3, -0.24, 0.05]
        : badge
          ? [0, -0.26, 0.053]
          : [0, 0, 0.056];
  return svg(
    "text",
    { class: glyphClass(tint), transform: `translate(${x} ${y}) scale(${size})`, y: 6 },
    text,
  );
}

/** An arrow off each end of each row or column that wraps. Only squares do, two units apart.
 * @param {import("./board.js").Board} board */
function seams(board) {
  const [rows, columns] = [board.rowLengths.length, board.rowLengths[0]];
  const out = 1 + SEAM / 2;
  /** @type {{x: number, y: number, turn: number}[]} */
  const arrows = [];
  for (let row = 0; row < rows && board.wraps("horizontal"); ++row)
    arrows.push({ x: -out, y: 2 * row, turn: 180 }, { x: 2 * columns - 2 + out, y: 2 * row, turn: 0 });
  for (let column = 0; column < columns && board.wraps("vertical"); ++column)
    arrows.push({ x: 2 * column, y: -out, turn: 270 }, { x: 2 * column, y: 2 * rows - 2 + out, turn: 90 });
  return arrows;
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
    /** @type {Face[]} */
    this.shown = [];
    this.trail = svg("polyline", { class: "trail" });
    this.overlay = svg("g");
    for (const cell of cells) for (const layer of [this.targets, this.faces]) this.placed(layer[cell], cell);

    const arrows = seams(board);
    const [[left, width], [top, height]] = [0, 1].map((axis) => {
      const ends = cells.flatMap((cell) =>
        board.corners(cell).map((corner) => this.centres[cell][axis] + corner[axis]),
      );
      ends.push(...arrows.map(({ x, y }) => (axis === 0 ? x : y)));
      return [Math.min(...ends) - MARGIN, Math.max(...ends) - Math.min(...ends) + 2 * MARGIN];
    });
    this.element = svg(
      "svg",
      { class: "board", viewBox: `${left} ${top} ${width} ${height}` },
      ...arrows.map(({ x, y, turn }) =>
        svg("use", { class: "seam", href: "#mark-seam", transform: `translate(${x} ${y}) rotate(${turn})` }),
      ),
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
    const lettered = svg(
      "g",
      { class: "terrain-letter", transform: "translate(.64 -.62)" },
      svg("circle", { class: `tint-${tint}`, r: 0.3 }),
      svg("text", { class: "glyph", transform: "scale(.024)", y: 6 }, letter),
    );
    return [this.outline(cell, `terrain tint-${tint}`, 0.87), lettered];
  }

  /** @param {number} cell @param {Face} face */
  parts(cell, face) {
    const { tint, figure, text, badge, goal, marks = [], terrain } = face;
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
    if (goal) parts.push(disc(goal, "goal", 0.42));
    if (text) parts.push(glyph(face));
    if (badge) parts.push(pill(badge, "badge", BADGE_Y));
    return parts;
  }

  /** @param {Picture} picture */
  show({ faces, trail = [] }) {
    this.shown = faces;
    faces.forEach((face, cell) => {
      const spelling = JSON.stringify(face);
      if (spelling === this.drawn[cell]) return;
      this.drawn[cell] = spelling;
      const lit = face.tint !== undefined && face.figure === undefined;
      this.targets[cell].setAttribute(
        "aria-label",
        `${capitalised(this.board.placeInWords(cell))}: ${face.label}`,
      );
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
   * @param {Hint | undefined} hint
   * @param {number | undefined} focused
   */
  annotate(changes, steps, hint, focused) {
    const marks = [...changes].map(([cell, note]) =>
      this.placed(
        svg(
          "g",
          { class: "change" },
          this.outline(cell, "ring ring-change", 0.9),
          ...(note && !hint?.names?.has(cell)
            ? [pill(note, "note", this.shown[cell].badge ? BADGE_Y : -BADGE_Y)]
            : []),
        ),
        cell,
      ),
    );
    marks.unshift(...steps.map((step) => this.arrow(step)));
    if (focused !== undefined)
      marks.unshift(this.placed(this.outline(focused, "ring ring-focus", 1), focused));
    this.overlay.replaceChildren(...marks, ...(hint ? this.hintMarks(hint, changes) : []));
  }

  /** It bends, so that it shows beside the cells that it passes. @param {Link} link @param {string} kind */
  arc(link, kind) {
    const [[x, y], [toX, toY]] = link.map((cell) => this.centres[cell]);
    const [right, down] = [Math.sign(toX - x), Math.sign(toY - y)];
    const bend = `${(x + toX) / 2 + Math.abs(down) * 1.2} ${(y + toY) / 2 + Math.abs(right) * 1.2}`;
    const path = `M${x + right / 2} ${y + down / 2}Q${bend} ${toX - right / 2} ${toY - down / 2}`;
    return svg("path", { class: `arc ${kind}`, d: path });
  }

  /** @param {Hint} hint @param {Map<number, string>} notes A preview's, which the word "hint" would cover. */
  hintMarks({ cell: hinted, also = [], names = new Map(), links = [], drops = [] }, notes) {
    const labelled = (
      /** @type {number} */ cell,
      /** @type {string} */ kind,
      /** @type {SVGElement[]} */ ...parts
    ) => {
      const label = names.get(cell) ?? (notes.get(cell) ? "" : "hint");
      const transform = names.has(cell) ? "translate(0 -.64) scale(1.15)" : "translate(0 -.76) scale(.85)";
      if (label) parts.push(svg("g", { transform }, pill(label, "note", 0)));
      return this.placed(svg("g", { class: kind }, ...parts), cell);
    };
    return [
      ...links.map((link) => this.arc(link, "link")),
      ...drops.map((link) => this.arc(link, "drop")),
      ...also.map((cell) => this.placed(this.outline(cell, "ring ring-also", 0.92), cell)),
      ...[...names.keys()].filter((cell) => cell !== hinted).map((cell) => labelled(cell, "named")),
      ...(hinted === undefined
        ? []
        : [labelled(hinted, "hinted", this.outline(hinted, "ring ring-hint", 0.95))]),
    ];
  }
}
