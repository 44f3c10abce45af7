// The table of games. No other shared file of the page names one.
import { Cards } from "./cards.js";
import { Chain } from "./chain.js";
import { Lights } from "./lights.js";

/** By a level's `game`. @type {Record<string, Game>} */
export const GAMES = {
  lights: { title: "Lights Out", Puzzle: Lights },
  cards: { title: "Cards", Puzzle: Cards },
  chain: { title: "Chain Reaction", Puzzle: Chain },
};

/** @param {Level} level @returns {Puzzle} */
export function puzzleOf(level) {
  return new GAMES[level.game].Puzzle(level);
}
