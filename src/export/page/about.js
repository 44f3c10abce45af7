// What the page says of a level, whatever the position: its title, facts, rules and legend.
import { byId, html } from "./dom.js";
import { GAMES } from "./games.js";
import { swatchIcon } from "./swatch.js";
import { levelTitle } from "./words.js";

/** @param {Figures} figures */
export function figureList(figures) {
  return figures.map(([name, value]) => html("div", {}, html("dt", {}, name), html("dd", {}, String(value))));
}

/** @param {Level} level @param {number} index Its place in the page. @param {Puzzle} puzzle */
export function describeLevel(level, index, puzzle) {
  byId("level-title").textContent = levelTitle(level, index);
  const facts = [
    level.chapter,
    GAMES[level.game].title,
    level.set,
    level.name && level.date,
    `difficulty ${level.difficulty}`,
  ];
  byId("level-facts").replaceChildren(...facts.flatMap((fact) => (fact ? [html("span", {}, fact)] : [])));
  byId("rules").replaceChildren(...puzzle.rules().map((rule) => html("li", {}, rule)));
  byId("features").replaceChildren(...figureList(Object.entries(level.features ?? {})));
  byId("level-id").textContent = level.id;
  byId("legend").replaceChildren(
    ...(puzzle.legend?.() ?? []).map((entry) => html("li", {}, swatchIcon(entry, 16), entry.text)),
  );
}
