// Scoring cards. A layout holds a kind of card, or NO_CARD, for each cell.
import { KING_STEPS, NO_CELL } from "./board.js";
import { signed } from "./words.js";

export const NO_CARD = -1;

/** @param {When} when */
const conditionsOf = (when) => [
  .../** @type {Condition[]} */ (when.next_to ? [when] : []),
  ...(when.all ?? []),
];

/** @param {Condition} condition */
function conditionInWords({ next_to: name, at_least: least, at_most: most }) {
  if (most === 0) return `no ${name}`;
  if (most === undefined) return `${least} or more ${name}`;
  if (least === most) return `exactly ${most} ${name}`;
  return least ? `${least} to ${most} ${name}` : `at most ${most} ${name}`;
}

export class CardRules {
  /** @param {CardsLevel["rules"]} rules @param {import("./board.js").Board} board */
  constructor(rules, board) {
    this.king = rules.neighbours === "king";
    this.names = Object.keys(rules.card);
    this.cards = Object.values(rules.card);
    this.likes = this.cards.map((card) => new Map(Object.entries(card.likes ?? {})));
    /** For each cell and direction, the cell there or NO_CELL. */
    this.around = board.cells.map((_, cell) =>
      (this.king ? KING_STEPS : board.sideSteps(cell)).map((step) => board.step(cell, step)),
    );
  }

  /** @param {number[]} layout @param {number} cell @param {number} unhappy Its unhappy neighbours. */
  cardScore(layout, cell, unhappy) {
    const card = this.cards[layout[cell]];
    const likes = this.likes[layout[cell]];
    const beside = this.around[cell].map((other) =>
      other === NO_CELL ? "edge" : layout[other] === NO_CARD ? "empty" : this.names[layout[other]],
    );
    const liked = beside.reduce(
      (sum, name) => sum + (likes.get(name) ?? 0),
      unhappy * (likes.get("unhappy") ?? 0),
    );
    const holding = (card.when ?? []).filter((when) =>
      conditionsOf(when).every((condition) => {
        const count = beside.filter((name) => name === condition.next_to).length;
        const { at_least: least = 0, at_most: most = Infinity } = condition;
        return least <= count && count <= most;
      }),
    );
    const score = holding.find((when) => when.score !== undefined)?.score ?? (card.base ?? 0) + liked;
    return holding.reduce((sum, when) => sum + (when.add ?? 0), score);
  }

  /** Each cell's score. @param {number[]} layout */
  scores(layout) {
    const plain = layout.map((kind, cell) => (kind === NO_CARD ? 0 : this.cardScore(layout, cell, 0)));
    return plain.map((score, cell) => {
      if (layout[cell] === NO_CARD || !this.likes[layout[cell]].has("unhappy")) return score;
      return this.cardScore(layout, cell, this.around[cell].filter((other) => plain[other] < 0).length);
    });
  }

  /** @param {number[]} layout */
  total(layout) {
    return this.scores(layout).reduce((sum, score) => sum + score, 0);
  }

  /** @param {number} kind */
  inWords(kind) {
    const { letter, base, when = [] } = this.cards[kind];
    const parts = [...this.likes[kind]].map(([name, points]) => `${signed(points)} ${name}`);
    if (base) parts.unshift(`${signed(base)} anywhere`);
    const exceptions = when.map((line) => {
      const outcome = line.score === undefined ? `${signed(line.add ?? 0)} more` : `${line.score} instead`;
      return ` Beside ${conditionsOf(line).map(conditionInWords).join(" and ")}: ${outcome}.`;
    });
    return `${this.names[kind]} (${letter}): ${parts.join(", ") || "no likes"}.${exceptions.join("")}`;
  }
}
