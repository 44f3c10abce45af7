// Scoring cards. A layout holds a kind of card, or NO_CARD, for each cell.
import { NO_CELL, symbolRows } from "./board.js";
import { Areas } from "./cards_area.js";

export const NO_CARD = -1;

/** @param {When} when */
export const conditionsOf = (when) => [
  .../** @type {Condition[]} */ (when.next_to ? [when] : []),
  ...(when.all ?? []),
];

/** @param {Condition} condition @param {number} count */
export const admits = ({ at_least: least = 0, at_most: most = Infinity }, count) =>
  least <= count && count <= most;

export class CardRules {
  /** @param {CardsLevel} level @param {import("./board.js").Board} board */
  constructor({ rules, terrain, hand, board: picture }, board) {
    this.board = board;
    this.areas = new Areas(board);
    this.names = Object.keys(rules.card);
    this.cards = Object.values(rules.card);
    const counts = new Map(Object.entries(hand));
    /** How many of each kind the hand starts with. */
    this.hand = this.names.map((name) => counts.get(name) ?? 0);
    this.fixed = this.readLayout(picture);
    /** The kinds that this level has, in its hand or on its board. */
    this.present = [...this.names.keys()].filter((kind) => this.hand[kind] > 0 || this.fixed.includes(kind));
    this.likes = this.cards.map((card) => new Map(Object.entries(card.likes ?? {})));
    this.neighbours = this.cards.map((card) => card.neighbours ?? rules.neighbours ?? "sides");
    this.costs = this.cards.map((card) => card.cost ?? 0);
    /** @type {Ground[]} */
    const grounds = Object.entries(rules.terrain ?? {}).map(
      ([name, { letter, add = {}, times = 1, only }], number) => {
        return { name, number, letter, add: new Map(Object.entries(add)), times, only };
      },
    );
    const letters = terrain ? board.symbols(symbolRows(terrain)) : [];
    /** By cell; undefined for plain ground. */
    this.ground = board.cells.map((_, cell) => grounds.find(({ letter }) => letter === letters[cell]));
    /** How many places have been looked at so far: the measure of a search's work. */
    this.looks = 0;
  }

  /** @param {string[]} picture */
  readLayout(picture) {
    const letters = this.cards.map((card) => card.letter);
    return this.board.symbols(symbolRows(picture)).map((symbol) => letters.indexOf(symbol));
  }

  /** The name of what each place holds. @param {number[]} layout @param {number} cell @param {Area} area */
  seen(layout, cell, area) {
    const places = this.areas.places(cell, area);
    this.looks += places.length;
    return places.map((other) =>
      other === NO_CELL ? "edge" : layout[other] === NO_CARD ? "empty" : this.names[layout[other]],
    );
  }

  /** @param {number[]} layout @param {number} cell @param {Count} count */
  count(layout, cell, { next_to: named, area = this.neighbours[layout[cell]], distinct }) {
    const found = this.seen(layout, cell, area).filter((name) =>
      Array.isArray(named) ? named.includes(name) : named === name,
    );
    return distinct ? new Set(found).size : found.length;
  }

  /** @param {number[]} layout @param {number} cell @param {number} unhappy Its unhappy neighbours. */
  cardScore(layout, cell, unhappy) {
    const kind = layout[cell];
    const { base = 0, each = [], when = [] } = this.cards[kind];
    const likes = this.likes[kind];
    let score = base + unhappy * (likes.get("unhappy") ?? 0);
    for (const name of this.seen(layout, cell, this.neighbours[kind])) score += likes.get(name) ?? 0;
    for (const count of each) score += count.add * this.count(layout, cell, count);

    const holding = when.filter((line) =>
      conditionsOf(line).every((condition) => admits(condition, this.count(layout, cell, condition))),
    );
    score = holding.find((line) => line.score !== undefined)?.score ?? score;
    for (const line of holding) score += line.add ?? 0;

    const ground = this.ground[cell];
    return ground ? (score + (ground.add.get(this.names[kind]) ?? 0)) * ground.times : score;
  }

  /**
   * @param {number[]} layout @param {number} cell
   * @param {(cell: number) => number} plain A cell's score with no regard to unhappy neighbours.
   */
  scoreAt(layout, cell, plain = (other) => this.plainScore(layout, other)) {
    const kind = layout[cell];
    if (kind === NO_CARD || !this.likes[kind].has("unhappy")) return plain(cell);
    const around = this.areas.places(cell, this.neighbours[kind]);
    return this.cardScore(
      layout,
      cell,
      around.filter((other) => other !== NO_CELL && plain(other) < 0).length,
    );
  }

  /** @param {number[]} layout @param {number} cell */
  plainScore(layout, cell) {
    ++this.looks;
    return layout[cell] === NO_CARD ? 0 : this.cardScore(layout, cell, 0);
  }

  /** Each cell's score. @param {number[]} layout */
  scores(layout) {
    const plain = layout.map((_, cell) => this.plainScore(layout, cell));
    return layout.map((_, cell) => this.scoreAt(layout, cell, (other) => plain[other]));
  }

  /** @param {number[]} layout */
  total(layout) {
    return this.scores(layout).reduce((sum, score) => sum + score, 0);
  }

  /** Whether a cell's terrain takes a kind of card. @param {number} cell @param {number} kind */
  takes(cell, kind) {
    return this.ground[cell]?.only?.includes(this.names[kind]) ?? true;
  }
}
