// The rules of cards and terrains, in words.
import { conditionsOf } from "./cards_rules.js";
import { capitalised, listed, offsetsInWords, signed } from "./words.js";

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

/** A card's name stays as its author wrote it. @param {string} name @param {boolean} plural */
function subjectInWords(name, plural = false) {
  return SUBJECT_NOUNS.has(name) ? `${SUBJECT_NOUNS.get(name)}${plural ? "s" : ""}` : name;
}

/** "park or road in its row". @param {Count} count @param {Area} neighbours @param {boolean} plural */
function countInWords({ next_to: named, area, distinct }, neighbours, plural) {
  const names = [named].flat().map((name) => subjectInWords(name, plural && !distinct));
  const what = distinct ? `kind${plural ? "s" : ""} out of ${listed(names, "and")}` : listed(names, "or");
  return `${what} ${areaInWords(area ?? neighbours)}`;
}

/** "at least 1 road beside it". @param {Condition} condition @param {Area} neighbours */
export function conditionInWords(condition, neighbours) {
  const { at_least: least = 0, at_most: most } = condition;
  const what = countInWords(condition, neighbours, (most ?? least) > 1);
  if (most === 0) return `no ${what}`;
  if (most === undefined) return `at least ${least} ${what}`;
  if (least === most) return `exactly ${most} ${what}`;
  return least ? `${least} to ${most} ${what}` : `at most ${most} ${what}`;
}

/** Sentences, in the order in which a score is worked out.
 * @param {import("./cards_rules.js").CardRules} rules @param {number} kind */
function scoreInWords(rules, kind) {
  const { base, each = [], when = [] } = rules.cards[kind];
  const neighbours = rules.neighbours[kind];
  const likes = [...rules.likes[kind]].map(
    ([name, points]) => `${signed(points)} per ${subjectInWords(name)}`,
  );
  const given = (/** @type {When} */ line) =>
    conditionsOf(line)
      .map((condition) => conditionInWords(condition, neighbours))
      .join(" and ");
  const sentences = [
    ...(base ? [`${signed(base)} anywhere`] : []),
    ...(likes.length > 0 ? [`${areaInWords(neighbours)}, ${likes.join(", ")}`] : []),
    ...each.map((count) => `${signed(count.add)} per ${countInWords(count, neighbours, false)}`),
    ...when
      .filter((line) => line.score !== undefined)
      .map((line, place) => `${place > 0 ? "failing that, " : ""}with ${given(line)}: ${line.score} instead`),
    ...when.flatMap((line) => (line.add ? [`with ${given(line)}: ${signed(line.add)} more`] : [])),
  ];
  return sentences.length > 0 ? sentences : ["no points of its own"];
}

/** @param {import("./cards_rules.js").CardRules} rules @param {number} kind */
export function cardInWords(rules, kind) {
  const { letter, needs = [], connected, from_edge: fromEdge } = rules.cards[kind];
  const shapes = {
    group: `all must be joined side to side${fromEdge ? ", with one at an edge" : ""}`,
    path: `all must make one path${fromEdge ? " from an edge" : ""}, side to side, which may run beside itself`,
  };
  const sentences = [
    ...scoreInWords(rules, kind),
    ...needs.map((need) => `needs ${conditionInWords(need, rules.neighbours[kind])}`),
    ...(connected ? [shapes[connected]] : []),
  ];
  return `${rules.names[kind]} (${letter}): ${sentences.map(capitalised).join(". ")}.`;
}

/** @param {Ground} ground */
export function takesInWords({ only = [] }) {
  return only.length > 0 ? `takes only ${listed(only, "or")}` : "takes no card";
}

/** @param {Ground} ground */
export function groundInWords(ground) {
  const added = [...ground.add].map(([name, points]) => `${signed(points)} for ${name}`);
  const parts = [
    ...(ground.only ? [takesInWords(ground)] : []),
    ...(added.length > 0 ? [added.join(", ")] : []),
    ...(ground.times !== 1 ? [`${added.length > 0 ? "then " : ""}a card's score ×${ground.times}`] : []),
  ];
  return `${ground.name}: ${parts.join("; ") || "like plain ground"}`;
}
