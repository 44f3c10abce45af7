// The card game. A position is a layout, fixed cards included.
import { Board, symbolRows } from "./board.js";
import { CardsPlanner } from "./cards_hint.js";
import { CardRules, NO_CARD } from "./cards_rules.js";
import { MEDALS, counted, signed } from "./words.js";

/** @implements {Puzzle} */
export class Cards {
  /** @param {CardsLevel} level */
  constructor(level) {
    this.level = level;
    this.board = new Board(symbolRows(level.board), level);
    this.scoring = new CardRules(level.rules, this.board);
    this.start = this.readLayout(level.board);
    const hand = new Map(Object.entries(level.hand));
    this.hand = this.scoring.names.map((name) => hand.get(name) ?? 0);
    this.planner = new CardsPlanner(
      this.scoring,
      level.perfect,
      this.readLayout(level.solution ?? level.board),
    );
  }

  /** @param {string[]} picture */
  readLayout(picture) {
    const letters = this.scoring.cards.map((card) => card.letter);
    return this.board.symbols(symbolRows(picture)).map((symbol) => letters.indexOf(symbol));
  }

  /** How many of each kind are still in the hand. @param {number[]} layout */
  left(layout) {
    const left = this.hand.slice();
    layout.forEach((kind, cell) => {
      if (kind !== this.start[cell]) --left[kind];
    });
    return left;
  }

  rules() {
    const { pass, good, perfect } = this.level.medals;
    const kinds = [...this.hand.keys()].filter((kind) => this.hand[kind] > 0 || this.start.includes(kind));
    const unhappy = kinds.some((kind) => this.scoring.likes[kind].has("unhappy"));
    return [
      "Place as many cards as fit, for the highest score. Choose a card, then a cell; " +
        "choose that cell again to take the card back.",
      `A card scores for each thing ${this.scoring.king ? "around it, corners included" : "at its sides"}:`,
      ...kinds.map((kind) => this.scoring.inWords(kind)),
      ...(unhappy
        ? ["A card is unhappy when it scores below 0, leaving out its own points for unhappy cards."]
        : []),
      ...this.board.wrapRules(),
      `★★★ for ${perfect} points, ★★ for ${good}, ★ for ${pass}.`,
    ];
  }

  /** @param {number[]} layout */
  tools(layout) {
    const { names, cards } = this.scoring;
    return this.left(layout)
      .map((left, kind) => ({ kind, left, name: names[kind], letter: cards[kind].letter }))
      .filter(({ kind }) => this.hand[kind] > 0);
  }

  /** @param {number[]} layout @param {number} cell @param {number} tool */
  move(layout, cell, tool) {
    if (this.start[cell] !== NO_CARD) return "That card is fixed.";
    const places = layout[cell] !== tool && this.left(layout)[tool] > 0;
    if (!places && layout[cell] === NO_CARD)
      return "No such card is left. Choose one on the board to take it back.";
    return layout.map((kind, other) => (other !== cell ? kind : places ? tool : NO_CARD));
  }

  /** @param {number[]} before @param {number[]} after */
  changes(before, after) {
    const old = this.scoring.scores(before);
    const notes = new Map();
    this.scoring.scores(after).forEach((score, cell) => {
      if (after[cell] !== before[cell]) {
        notes.set(
          cell,
          after[cell] === NO_CARD ? "lift" : `${this.scoring.cards[after[cell]].letter} ${signed(score)}`,
        );
      } else if (score !== old[cell]) {
        notes.set(cell, signed(score - old[cell]));
      }
    });
    return notes;
  }

  /** @param {number[]} layout @returns {Picture} */
  picture(layout) {
    const faces = this.scoring.scores(layout).map((score, cell) => {
      const kind = layout[cell];
      if (kind === NO_CARD) return { label: "empty" };
      const fixed = this.start[cell] !== NO_CARD;
      return /** @type {Face} */ ({
        label: `${fixed ? "fixed " : ""}${this.scoring.names[kind]}, scores ${score}`,
        tint: kind,
        text: this.scoring.cards[kind].letter,
        badge: score === 0 ? "0" : signed(score),
        marks: fixed ? ["locked"] : [],
      });
    });
    return { faces };
  }

  /** @param {number[]} layout @returns {Status} */
  status(layout) {
    const { perfect, medals } = this.level;
    const score = this.scoring.total(layout);
    const inHand = this.left(layout).reduce((sum, count) => sum + count, 0);
    const toPlace = Math.min(inHand, layout.filter((kind) => kind === NO_CARD).length);
    /** @type {Status["figures"]} */
    const figures = [
      ["Score", score],
      ["Perfect", perfect],
      ["To place", toPlace],
    ];
    if (toPlace > 0) return { figures, solved: false };
    if (score >= perfect)
      return { figures, solved: true, medal: "perfect", message: `${score}: a perfect score!` };
    const medal = MEDALS.filter((name) => score >= medals[name]).pop();
    const short = counted(perfect - score, "point");
    return {
      figures,
      solved: false,
      medal,
      message: `${short} short of perfect. Move some cards to do better.`,
    };
  }

  /** @param {number[]} layout @returns {Hint} */
  hint(layout) {
    const { names } = this.scoring;
    const left = this.left(layout);
    const { target, deadEnd } = this.planner.plan(layout, left);
    const wrong = layout.findIndex((kind, cell) => kind !== NO_CARD && kind !== target[cell]);
    if (wrong < 0) {
      const cell = layout.findIndex((kind, other) => kind !== target[other]);
      const text = `Put the ${names[target[cell]]} on the marked cell. A best move: perfect is still in reach.`;
      return { cell, tool: target[cell], text };
    }
    const tool = left[target[wrong]] > 0 ? target[wrong] : layout[wrong];
    const action =
      tool === layout[wrong]
        ? "Take back the marked card"
        : `Put the ${names[tool]} in place of the marked card`;
    const reason = deadEnd
      ? "No perfect layout keeps all your cards; this leads to one."
      : "This leads to a perfect layout, though a nearer one may exist.";
    return { cell: wrong, tool, text: `${action}. ${reason}` };
  }

  solution() {
    return this.picture(this.planner.known[0]);
  }
}
