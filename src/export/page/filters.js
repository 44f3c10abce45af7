// The form that chooses which levels the shelf shows, and in what order.
import { byId, control, html } from "./dom.js";
import { GAMES } from "./games.js";
import { levelTitle } from "./words.js";

const CHOICES = /** @type {const} */ (["game", "set", "chapter"]);
/** Shorter text occurs in ids by chance. */
const [ID_START, ID_PART] = [3, 8];

/** @param {string} name */
const chosen = (name) => control(`filter-${name}`).value;
/** @param {string} text */
const plain = (text) => text.normalize("NFKC").toLowerCase();

/** @param {Level[]} levels */
export function offerChoices(levels) {
  for (const key of CHOICES) {
    const names = new Set(levels.flatMap((level) => level[key] ?? []));
    const title = (/** @type {string} */ name) => (key === "game" ? GAMES[name].title : name);
    byId(`filter-${key}`).append(...[...names].map((name) => html("option", { value: name }, title(name))));
    if (key === "chapter") byId("filter-chapter").hidden = names.size === 0;
  }
}

/** @param {Level} level @param {number} index @param {string} words */
function isFoundBy(level, index, words) {
  const place = plain(level.id).indexOf(words);
  if (place >= 0 && words.length >= (place === 0 ? ID_START : ID_PART)) return true;
  return [levelTitle(level, index), level.date, level.chapter].some(
    (label) => label && plain(label).includes(words),
  );
}

/**
 * What the form says now. Both functions take levels by index.
 * @param {Level[]} levels @param {Map<string, Medal | undefined>} medals
 * @returns {{passes: (index: number) => boolean, compare: (a: number, b: number) => number}}
 */
export function readFilters(levels, medals) {
  const [progress, text, low, high, order] = ["progress", "text", "low", "high", "order"].map(chosen);
  const choices = CHOICES.map(chosen);
  const words = plain(text.trim());
  return {
    passes(index) {
      const level = levels[index];
      return (
        CHOICES.every((key, place) => !choices[place] || level[key] === choices[place]) &&
        level.difficulty >= Number(low || 0) &&
        level.difficulty <= Number(high || 100) &&
        (!progress || (medals.get(level.id) !== undefined) === (progress === "won")) &&
        (!words || isFoundBy(level, index, words))
      );
    },
    compare: (a, b) => Number(order) * (levels[a].difficulty - levels[b].difficulty) || a - b,
  };
}
