// The card game. A position is a layout, fixed cards included.
import { Board, symbolRows } from "./board.js";
import { faultsOf } from "./cards_faults.js";
import { CardsPlanner, differences } from "./cards_hint.js";
import { CardRules, NO_CARD } from "./cards_rules.js";
import { cardInWords, groundInWords, takesInWords, termsInWords } from "./cards_words.js";
import { LIGHT_TINTS } from "./swatch.js";
import { MEDALS, counted, signed } from "./words.js";

/** Cards take tints from the first, and terrains from the last light one. @param {Ground} ground @returns {Swatch} */
const swatchOf = ({ letter, number }) => ({ letter, tint: LIGHT_TINTS - 1 - (number % LIGHT_TINTS) });

/** @implements {Puzzle} */
export class Cards {
  /** @param {CardsLevel} level */
  constructor(level) {
    this.level = level;
    this.board = new Board(symbolRows(level.board), level);
    this.scoring = new CardRules(level, this.board);
    this.start = this.scoring.fixed;
    this.hand = this.scoring.hand;
    this.letters = this.scoring.cards.map((card) => card.letter);
    this.needsDone = level.optional;
    this.answer = level.solution && this.scoring.readLayout(level.solution);
    /** @type {CardsPlanner | undefined} */
    this.planner = undefined;
    /** @type {WeakMap<number[], Fault[]>} */
    this.knownFaults = new WeakMap();
  }

  /** How many of each kind are still in the hand. @param {number[]} layout */
  left(layout) {
    const left = this.hand.slice();
    layout.forEach((kind, cell) => {
      if (kind !== this.start[cell]) --left[kind];
    });
    return left;
  }

  /** How many more cards fit. @param {number[]} layout */
  toPlace(layout) {
    const inHand = this.left(layout).reduce((sum, count) => sum + count, 0);
    return Math.min(inHand, layout.filter((kind) => kind === NO_CARD).length);
  }

  /** What the cards placed from the hand cost. @param {number[]} layout */
  spent(layout) {
    const { costs } = this.scoring;
    return layout.reduce((sum, kind, cell) => sum + (kind === this.start[cell] ? 0 : costs[kind]), 0);
  }

  /** What is left of the budget. @param {number[]} layout */
  funds(layout) {
    return (this.level.budget ?? Infinity) - this.spent(layout);
  }

  /** @param {number[]} layout */
  faults(layout) {
    let faults = this.knownFaults.get(layout);
    if (faults) return faults;
    // A path that the page cannot decide is legal where it is the level's own solution's.
    const asSolved = (/** @type {number} */ kind) =>
      this.answer?.every((other, cell) => (other === kind) === (layout[cell] === kind));
    faults = faultsOf(this.scoring, layout).filter(
      ({ undecided, cells }) => !(undecided && asSolved(layout[cells[0]])),
    );
    this.knownFaults.set(layout, faults);
    return faults;
  }

  rules() {
    const { medals, optional, budget } = this.level;
    const aim = optional
      ? "Place any of the cards, for the highest score, and then press Done."
      : "Place as many cards as fit, for the highest score.";
    return [
      `${aim} Choose a card, then a cell; choose that cell again to take the card back.`,
      ...(budget === undefined ? [] : [`The cards that you place may cost up to ${budget} together.`]),
      ...this.scoring.present.map((kind) => cardInWords(this.scoring, kind)),
      ...termsInWords(this.scoring),
      ...this.board.wrapRules(),
      `★★★ for ${medals.perfect} points, ★★ for ${medals.good}, ★ for ${medals.pass}.`,
    ];
  }

  legend() {
    const grounds = new Set(this.scoring.ground.flatMap((ground) => ground ?? []));
    return [...grounds].map((ground) => ({ ...swatchOf(ground), text: groundInWords(this.scoring, ground) }));
  }

  /** @param {number[]} layout @returns {Tool[]} */
  tools(layout) {
    const { names, cards, costs } = this.scoring;
    return this.left(layout)
      .map((left, kind) => ({
        kind,
        left,
        name: names[kind],
        letter: cards[kind].letter,
        tint: kind,
        cost: this.level.budget === undefined ? undefined : costs[kind],
      }))
      .filter(({ kind }) => this.hand[kind] > 0);
  }

  /**
   * Why a card cannot go on a cell, in place of any that is there; undefined if it can.
   * @param {number[]} layout @param {number} cell @param {number} kind
   */
  refusal(layout, cell, kind) {
    const { names, costs, ground } = this.scoring;
    if (this.left(layout)[kind] === 0)
      return "No such card is left. Choose one on the board to take it back.";
    const here = ground[cell];
    if (here && !this.scoring.takes(cell, kind))
      return `The ${names[kind]} cannot stand on ${here.name}, which ${takesInWords(this.scoring, here)}.`;
    const funds = this.funds(layout) + (layout[cell] === NO_CARD ? 0 : costs[layout[cell]]);
    if (costs[kind] <= funds) return undefined;
    return `The ${names[kind]} costs ${costs[kind]}, and the budget has ${funds} left.`;
  }

  /** @param {number[]} layout @param {number} cell @param {number} tool */
  move(layout, cell, tool) {
    if (this.start[cell] !== NO_CARD) return "That card is fixed.";
    const refusal = this.refusal(layout, cell, tool);
    if (refusal && layout[cell] === NO_CARD) return refusal;
    const placed = refusal || layout[cell] === tool ? NO_CARD : tool;
    return layout.map((kind, other) => (other === cell ? placed : kind));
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
    const { names, cards, ground } = this.scoring;
    const faulty = new Set(this.faults(layout).flatMap(({ cells }) => cells));
    const faces = this.scoring.scores(layout).map((score, cell) => {
      const kind = layout[cell];
      const here = ground[cell];
      const terrain = here && swatchOf(here);
      if (kind === NO_CARD) return { label: here ? `empty ${here.name}` : "empty", terrain };
      const fixed = this.start[cell] !== NO_CARD;
      const card = `${fixed ? "fixed " : ""}${names[kind]}${here ? ` on ${here.name}` : ""}`;
      return /** @type {Face} */ ({
        label: `${card}, scores ${score}${faulty.has(cell) ? ", breaks a rule" : ""}`,
        tint: kind,
        text: cards[kind].letter,
        badge: score === 0 ? "0" : signed(score),
        marks: [...(fixed ? ["locked"] : []), ...(faulty.has(cell) ? ["fault"] : [])],
        terrain,
      });
    });
    return { faces };
  }

  /** @param {number[]} layout @param {number} _undos @param {boolean} [done] @returns {Status} */
  status(layout, _undos, done) {
    const { perfect, medals, optional, budget } = this.level;
    const score = this.scoring.total(layout);
    const toPlace = this.toPlace(layout);
    /** @type {Status["figures"]} */
    const figures = [
      ["Score", score],
      ["Perfect", perfect],
    ];
    if (!optional) figures.push(["To place", toPlace]);
    if (budget !== undefined) figures.push(["Spent", `${this.spent(layout)}/${budget}`]);

    const finished = optional ? done : toPlace === 0;
    const [fault] = this.faults(layout);
    // At the start the message is the level's aim, even where a fixed card has a need.
    if (fault && (finished || layout !== this.start))
      return {
        figures,
        solved: false,
        message: `${finished ? "No medal" : "Still to mend"}: ${fault.text}.`,
      };
    if (!finished) return { figures, solved: false };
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
    if (this.status(layout, 0, true).solved) return { text: "Press Done: this layout is perfect." };
    const { names } = this.scoring;
    this.planner ??= new CardsPlanner(this, this.answer ?? this.start);
    const { target, deadEnd } = this.planner.plan(layout);
    const cells = differences(layout, target);
    const wrong = cells.filter((cell) => layout[cell] !== NO_CARD);
    if (wrong.length === 0) {
      const [cell] = cells;
      const text = `Put the ${names[target[cell]]} on the marked cell. A best move: perfect is still in reach.`;
      return { cell, tool: target[cell], text };
    }
    const replaced = wrong.find(
      (cell) => target[cell] !== NO_CARD && !this.refusal(layout, cell, target[cell]),
    );
    const cell = replaced ?? wrong[0];
    const tool = replaced === undefined ? layout[cell] : target[cell];
    const action =
      replaced === undefined
        ? "Take back the marked card"
        : `Put the ${names[tool]} in place of the marked card`;
    const [a, b] = wrong;
    if (cells.length === 2 && target[a] === layout[b] && target[b] === layout[a]) {
      const other = cell === a ? b : a;
      const partner = `the ${names[layout[other]]} in ${this.board.placeInWords(other)}`;
      return {
        cell,
        tool,
        also: [other],
        text: `${action}, to swap it with ${partner}. Then the layout is perfect.`,
      };
    }
    const reason = `That leads to a perfect layout, which differs from yours in ${counted(cells.length, "cell")}.`;
    return {
      cell,
      tool,
      text: `${action}. ${deadEnd ? "No perfect layout keeps all your cards. " : ""}${reason}`,
    };
  }

  /** @returns {Solution} */
  solution() {
    const position = this.answer ?? this.start;
    return { picture: this.picture(position), figures: this.status(position, 0).figures, position };
  }
}
