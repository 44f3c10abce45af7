// Following a chain level's explanation. Its steps find links anywhere on the board, not in the order of play, so
// a step's sentence comes with a drawing of what the steps before it found.
import { namedCells } from "./explanation.js";

const ONLY_MOVE = "only-move";

/** @param {Link} link @param {number} a @param {number} b */
const joins = (link, a, b) => link.includes(a) && link.includes(b);

export class ChainSteps {
  /** @param {import("./chain.js").Chain} chain */
  constructor(chain) {
    const { board, level } = chain;
    const linksOf = (/** @type {[Place, Place][]} */ pairs) =>
      pairs.map(([a, b]) => /** @type {Link} */ ([board.at(a), board.at(b)]));
    this.chain = chain;
    this.steps = (level.steps ?? []).map((step) => ({
      ...step,
      links: linksOf(step.links),
      drops: linksOf(step.drops),
      names: namedCells(board, step),
    }));
    // A guess that decides no link is of where to start, and the later steps rely on it.
    this.guessedStart = this.steps.find(
      ({ technique, links }) => technique === "guess" && links.length === 0,
    );
    const starts = this.guessedStart
      ? [...this.guessedStart.names.keys()]
      : level.start
        ? chain.start
        : chain.pieces;
    /** The ways along the explanation's links that clear the board. */
    this.orders = starts
      .map((start) => this.walk(start))
      .filter((order) => order.length === chain.pieces.length);
  }

  /** As far as the explanation's links lead by legal moves. @param {number} start */
  walk(start) {
    const links = this.steps.flatMap((step) => step.links);
    const order = [start];
    for (;;) {
      const here = order[order.length - 1];
      const next = this.chain.open(order).find((cell) => links.some((link) => joins(link, here, cell)));
      if (next === undefined) return order;
      order.push(next);
    }
  }

  /**
   * The next piece and the reason for it, where the pieces taken follow the explanation.
   * @param {number[]} order @returns {({cell: number} & Partial<Reason>) | undefined}
   */
  next(order) {
    const whole = this.orders.find((known) => order.every((cell, number) => known[number] === cell));
    if (!whole) return undefined;
    const cell = whole[order.length];
    if (order.length === 0) return { cell, why: this.guessedStart?.text, names: this.guessedStart?.names };

    const here = order[order.length - 1];
    const deciding = this.steps.findIndex(({ links }) => links.some((link) => joins(link, here, cell)));
    const { technique, text, links, names } = this.steps[deciding];
    const open = this.chain.open(order);
    if (technique !== ONLY_MOVE && open.length > 1) return { cell, ...this.reason(deciding, order) };
    if (open.length === 1) {
      const forced = links.every(
        (_, ahead) => this.chain.open(whole.slice(0, order.length + ahead)).length === 1,
      );
      const holds = technique === ONLY_MOVE && joins(links[0], here, cell) && forced;
      return holds ? { cell, why: text, names } : { cell, why: "It is the only move from here." };
    }
    // The board offers other moves, so the reason is the step that ruled out the last of them.
    const rulesOut = this.steps.map(({ drops }) =>
      drops.some((link) => open.some((other) => joins(link, here, other))),
    );
    const last = rulesOut.lastIndexOf(true, deciding);
    return last < 0 ? { cell } : { cell, ...this.reason(last, order) };
  }

  /** @param {number} number A step's. @param {number[]} order @returns {Reason} */
  reason(number, order) {
    const { text, names, links: found } = this.steps[number];
    const earlier = this.steps.slice(0, number);
    const ahead = (/** @type {Link} */ link) => !link.some((cell) => order.slice(0, -1).includes(cell));
    const near = (/** @type {Link} */ link) => ahead(link) && link.some((cell) => names.has(cell));
    // Ruling a link out may rest on a whole stretch. Finding one does not, and more would give the level away.
    const links = earlier.flatMap((step) => step.links).filter(found.length > 0 ? near : ahead);
    const drops = earlier.flatMap((step) => step.drops).filter(near);
    const legend = [
      ...(links.length > 0 ? ["solid arcs are links"] : []),
      ...(drops.length > 0 ? ["dotted arcs are ruled out"] : []),
    ];
    return {
      why: legend.length > 0 ? `${text} (By earlier steps, ${legend.join(" and ")}.)` : text,
      names,
      links,
      drops,
    };
  }
}
