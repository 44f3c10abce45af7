// Small pieces of wording.

/** From the least to the best. @type {Medal[]} */
export const MEDALS = ["pass", "good", "perfect"];

/** @param {number} count @param {string} noun @param {string} plural */
export function counted(count, noun, plural = `${noun}s`) {
  return `${count.toLocaleString("en")} ${count === 1 ? noun : plural}`;
}

/** @param {number} value */
export function signed(value) {
  return value < 0 ? `−${-value}` : `+${value}`;
}

/** @param {string} text */
export function capitalised(text) {
  return text[0].toUpperCase() + text.slice(1);
}

/** "a, b or c". @param {string[]} items @param {"and" | "or"} conjunction */
export function listed(items, conjunction) {
  const last = items[items.length - 1];
  return items.length > 1 ? `${items.slice(0, -1).join(", ")} ${conjunction} ${last}` : last;
}

/** @param {Place[]} offsets */
export function offsetsInWords(offsets) {
  return `${offsets.map((step) => `(${step.join(", ")})`).join(", ")} rows down and columns right of it`;
}

/** @param {Medal | undefined} a @param {Medal | undefined} b */
export function betterMedal(a, b) {
  return MEDALS.filter((medal) => medal === a || medal === b).pop();
}

/** @param {Medal | undefined} medal */
export function stars(medal) {
  return "★".repeat(medal ? MEDALS.indexOf(medal) + 1 : 0).padEnd(MEDALS.length, "☆");
}

/** @param {Level} level @param {number} index Its place in the page. */
export function levelTitle(level, index) {
  return level.name ?? level.date ?? `Level ${level.order ?? index + 1}`;
}
