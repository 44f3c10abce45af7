// The rules of a lights level, in words.
import { ANY_STATE } from "./lights_rules.js";
import { offsetsInWords } from "./words.js";

/** @typedef {import("./lights_rules.js").LightsRules} LightsRules */

/** @type {Record<string, string>} */
const TOGGLE_WORDS = {
  sides: "the cells that share a side with it",
  corners: "the cells at its corners",
  king: "the eight cells around it",
  knight: "the cells a knight's move from it",
  lines: "the rest of its row and column",
};

/** Whether some cells that can be pressed are wired, and some are not. @param {LightsRules} rules */
export function partlyWired({ board, wiring, locked }) {
  return wiring.size > 0 && board.cells.some((_, cell) => !wiring.has(cell) && !locked.has(cell));
}

/** @param {LightsRules} rules */
function aimInWords({ level, states, firstGoal }) {
  const { goal = "off" } = level;
  const ringed =
    states > 2 ? "bring every ringed cell to the number on its dark disc" : "light every ringed cell";
  const off = states > 2 ? "Bring every cell to 0." : "Turn every light off.";
  if (Array.isArray(goal)) {
    const aim = firstGoal.some((wanted) => wanted > 0)
      ? `Make the pattern: ${ringed}, and turn the plain ones off.`
      : off;
    return firstGoal.includes(ANY_STATE) ? `${aim} Cells marked ? do not matter.` : aim;
  }
  return {
    off,
    on: states > 2 ? "Bring every cell to 1." : "Turn every light on.",
    same:
      states > 2
        ? "Bring all the cells to one number, whichever you like."
        : "Turn every light on, or every light off.",
    trap: `Trap the monsters: ${ringed}. The other cells do not matter.`,
    "trap-exact": `Trap the monsters: ${ringed}, and turn all the others off.`,
  }[goal];
}

/** @param {LightsRules} rules */
function pressInWords(rules) {
  const { toggle = "sides", centre = true } = rules.level;
  const look = "Hover over one, or hold it, to see what it changes.";
  if (rules.wiring.size > 0 && !partlyWired(rules)) return [`Each cell has its own wiring. ${look}`];
  const others = Array.isArray(toggle) ? `the cells at ${offsetsInWords(toggle)}` : TOGGLE_WORDS[toggle];
  return [
    centre
      ? `Pressing a cell changes it and ${others}.`
      : `Pressing a cell changes ${others}, but not itself.`,
    ...(rules.wiring.size > 0 ? [`A cell with a bolt has its own wiring instead. ${look}`] : []),
  ];
}

/** Sentences, the aim first. @param {LightsRules} rules */
export function rulesInWords(rules) {
  const { level, states, locked, board } = rules;
  const flight = [
    "After each press, every monster steps to the dark, free cell beside it that is farthest from your press. " +
      "Hover over a cell, or hold it, to see where they would go.",
    "A monster stays where two such cells are equally far, or where another wants the same one. " +
      "The rings move with the monsters, and must be lit after their step.",
  ];
  return [
    aimInWords(rules),
    ...pressInWords(rules),
    ...(level.lit_only ? [`Only a cell that is ${states > 2 ? "not 0" : "lit"} can be pressed.`] : []),
    ...(level.monsters_move ? flight : []),
    ...(states > 2 ? [`A change adds 1, and after ${states - 1} comes 0.`] : []),
    ...(locked.size > 0 ? ["A padlocked cell cannot be pressed, but it still changes."] : []),
    ...board.wrapRules(),
  ];
}
