// The rules of cards and terrains, in words. They leave out the cards that the level does not have.
import { NO_CARD, admits, conditionsOf } from "./cards_rules.js";
import { capitalised, listed, offsetsInWords, signed } from "./words.js";

/** @typedef {import("./cards_rules.js").CardRules} CardRules */

/** @type {Record<AreaName, string>} */
const AREA_WORDS = {
  sides: "beside it",
  king: "in the eight places around it",
  corners: "at its corners",
  knight: "a knight's move away",
  row: "in its row",
  column: "in its column",
  lines: "in its row and column",
};
const SUBJECT_NOUNS = new Map([
  ["empty", "empty cell"],
  ["edge", "edge"],
  ["unhappy", "unhappy card"],
]);

/** @param {Area} area */
function areaInWords(area) {
  if (typeof area === "string") return AREA_WORDS[area];
  if (Array.isArray(area)) return area.length > 0 ? `at ${offsetsInWords(area)}` : "in no place";
  return "box" in area ? `within ${area.box} rows and columns` : `within ${area.steps} steps`;
}

/** Whether the level has anything of this name to count. @param {CardRules} rules @param {string} name */
function occurs({ names, present }, name) {
  return SUBJECT_NOUNS.has(name) || present.includes(names.indexOf(name));
}

/** @param {CardRules} rules @param {Count} count */
function namesCounted(rules, { next_to: named }) {
  return [named].flat().filter((name) => occurs(rules, name));
}

/** A card's name stays as its author wrote it. @param {string} name @param {boolean} plural */
function subjectInWords(name, plural = false) {
  const noun = SUBJECT_NOUNS.get(name);
  return plural ? `${noun ?? `${name} card`}s` : (noun ?? name);
}

/** "park or road in its row". @param {CardRules} rules @param {number} kind @param {Count} count @param {boolean} plural */
function countInWords(rules, kind, count, plural) {
  const { next_to: named, area, distinct } = count;
  const here = namesCounted(rules, count);
  // A need that nothing in the level can meet still has to name what it lacks.
  const names = (here.length > 0 ? here : [named].flat()).map((name) =>
    subjectInWords(name, plural && !distinct),
  );
  const what = distinct ? `kind${plural ? "s" : ""} out of ${listed(names, "and")}` : listed(names, "or");
  return `${what} ${areaInWords(area ?? rules.neighbours[kind])}`;
}

/** "at least 1 road beside it". @param {CardRules} rules @param {number} kind @param {Condition} condition */
export function conditionInWords(rules, kind, condition) {
  const { at_least: least = 0, at_most: most } = condition;
  const what = countInWords(rules, kind, condition, (most ?? least) > 1);
  if (most === 0) return `no ${what}`;
  if (most === undefined) return `at least ${least} ${what}`;
  if (least === most) return `exactly ${most} ${what}`;
  return least ? `${least} to ${most} ${what}` : `at most ${most} ${what}`;
}

/** Those that do not simply hold for want of anything to count. @param {CardRules} rules @param {Condition[]} conditions */
function openConditions(rules, conditions) {
  return conditions.filter((condition) => namesCounted(rules, condition).length > 0 || !admits(condition, 0));
}

/** Sentences, in the order in which a score is worked out. @param {CardRules} rules @param {number} kind */
function scoreInWords(rules, kind) {
  const { base, each = [], when = [] } = rules.cards[kind];
  const countable = (/** @type {Count} */ count) => namesCounted(rules, count).length > 0;
  const likes = [...rules.likes[kind]]
    .filter(([name]) => occurs(rules, name))
    .map(([name, points]) => `${signed(points)} per ${subjectInWords(name)}`);
  const sentences = [
    ...(base ? [`${signed(base)} anywhere`] : []),
    ...(likes.length > 0 ? [`for what is ${areaInWords(rules.neighbours[kind])}: ${likes.join(", ")}`] : []),
    ...each
      .filter(countable)
      .map((count) => `${signed(count.add)} per ${countInWords(rules, kind, count, false)}`),
  ];
  const replacing = sentences.length > 0 ? ", and those points do not count" : "";
  const lines = when.flatMap((line) => {
    const open = openConditions(rules, conditionsOf(line));
    const given = open.map((condition) => conditionInWords(rules, kind, condition)).join(" and ");
    return open.every(countable) ? [{ ...line, given: given ? `with ${given}` : "on this board" }] : [];
  });
  const scoring = lines.filter(({ score }) => score !== undefined);
  sentences.push(
    ...scoring.map(({ given, score = 0 }, place) => {
      const lead = place > 0 ? "failing that, " : replacing && "but ";
      return `${lead}${given}, it scores ${score === 0 ? 0 : signed(score)}${replacing}`;
    }),
    ...lines.flatMap(({ given, add }) => (add ? [`${given}: ${signed(add)} more`] : [])),
  );
  return sentences.length > 0 ? sentences : ["no points of its own"];
}

/** @param {CardRules} rules @param {number} kind */
export function cardInWords(rules, kind) {
  const { letter, needs = [], connected, from_edge: fromEdge } = rules.cards[kind];
  const shapes = {
    group: `all must be joined side to side${fromEdge ? ", with one at an edge" : ""}`,
    path: `all must make one path${fromEdge ? " from an edge" : ""}, side to side, which may run beside itself`,
  };
  const sentences = [
    ...scoreInWords(rules, kind),
    ...openConditions(rules, needs).map((need) => `needs ${conditionInWords(rules, kind, need)}`),
    ...(connected ? [shapes[connected]] : []),
  ];
  return `${rules.names[kind]} (${letter}): ${sentences.map(capitalised).join(". ")}.`;
}

/** What the words of the cards' rules and the marks on the board mean, for those in use. @param {CardRules} rules */
export function termsInWords(rules) {
  const { board, cards, present, fixed } = rules;
  const said = present.map((kind) => cardInWords(rules, kind)).join(" ");
  const holes = board.cells.length < board.rowLengths.reduce((sum, length) => sum + length);
  const rim = board.wrap === "none" ? "past the board's rim" : "past a side of the board that has no arrows";
  /** @type {[boolean, string][]} */
  const terms = [
    [true, "The badge under a card's letter is what that card scores now. Your score is their sum."],
    [
      fixed.some((kind) => kind !== NO_CARD),
      "A card with a padlock is fixed. It scores, but cannot be moved.",
    ],
    [said.includes(AREA_WORDS.sides), "Two cells are beside each other where they share a side."],
    [
      /\bedges?\b/.test(said),
      `An edge is a place with no cell, ${rim}${holes ? " or in a hole" : ""}. Each such place counts.`,
    ],
    [holes, "A gap in the board is a hole: no card goes there, and it is not an empty cell."],
    [
      said.includes("unhappy card"),
      "A card is unhappy when it scores below 0, leaving out its own points for unhappy cards.",
    ],
    [
      present.some((kind) => cards[kind].needs || cards[kind].connected),
      "A card marked ! breaks a rule. A layout with one earns no medal.",
    ],
  ];
  return terms.filter(([used]) => used).map(([, text]) => text);
}

/** @param {CardRules} rules @param {Ground} ground */
export function takesInWords(rules, { only = [] }) {
  const names = only.filter((name) => occurs(rules, name));
  return names.length > 0 ? `takes only ${listed(names, "or")}` : "takes no card";
}

/** @param {CardRules} rules @param {Ground} ground */
export function groundInWords(rules, ground) {
  const added = [...ground.add]
    .filter(([name]) => occurs(rules, name))
    .map(([name, points]) => `${signed(points)} for ${name}`);
  const parts = [
    ...(ground.only ? [takesInWords(rules, ground)] : []),
    ...(added.length > 0 ? [added.join(", ")] : []),
    ...(ground.times !== 1 ? [`${added.length > 0 ? "then " : ""}a card's score ×${ground.times}`] : []),
  ];
  return `${ground.name}: ${parts.join("; ") || "like plain ground"}`;
}
