// The cards in hand, and which one the next move uses. Its buttons last, so that redrawing never swallows a click.
import { byId, html } from "./dom.js";
import { swatchIcon } from "./swatch.js";

export class Hand {
  /** @param {Puzzle} puzzle @param {(kind: number) => void} pick */
  constructor(puzzle, pick) {
    this.puzzle = puzzle;
    this.tools = puzzle.tools?.(puzzle.start) ?? [];
    this.picked = this.tools[0]?.kind ?? 0;
    /**
     * Where the picked kind has run out, the one offered in its place. It goes only on empty cells, so that
     * choosing a cell again takes its card back.
     * @type {number | undefined}
     */
    this.offered = undefined;
    this.buttons = this.tools.map((tool) => {
      const button = html(
        "button",
        { "data-letter": tool.letter, "aria-keyshortcuts": tool.letter, title: tool.name },
        swatchIcon(tool, 7),
        html("span", {}, tool.name, tool.cost === undefined ? "" : html("small", {}, `costs ${tool.cost}`)),
        html("b"),
        html("kbd", { "aria-hidden": "true" }, tool.letter),
      );
      button.addEventListener("click", () => pick(tool.kind));
      return button;
    });
    byId("hand").replaceChildren(...this.buttons);
  }

  /** The place in the hand of the kind that an empty cell would get. */
  get place() {
    return this.tools.findIndex(({ kind }) => kind === (this.offered ?? this.picked));
  }

  /** @param {number} kind */
  pick(kind) {
    [this.picked, this.offered] = [kind, undefined];
    this.buttons[this.place]?.scrollIntoView({ block: "nearest" });
  }

  /** @param {number[]} position A new one. */
  follow(position) {
    const left = this.puzzle.tools?.(position).filter((tool) => tool.left > 0) ?? [];
    this.offered = left.some(({ kind }) => kind === this.picked) ? undefined : left[0]?.kind;
  }

  /** What choosing a cell does: the tool, and the next position or a refusal. @param {number[]} position @param {number} cell */
  moveAt(position, cell) {
    const { picked, offered, puzzle } = this;
    const next = puzzle.move(position, cell, picked);
    if (typeof next !== "string" || offered === undefined) return { tool: picked, next };
    return { tool: offered, next: puzzle.move(position, cell, offered) };
  }

  /** @param {number[]} position */
  draw(position) {
    this.puzzle.tools?.(position).forEach(({ left }, place) => {
      const button = this.buttons[place];
      button.setAttribute("aria-pressed", String(place === this.place));
      button.classList.toggle("spent", left === 0);
      button.children[2].textContent = `×${left}`;
    });
  }
}
