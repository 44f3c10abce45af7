// The table of games.
import { Cards } from "./cards.js";
import { Chain } from "./chain.js";
import { Lights } from "./lights.js";

/** @param {Level} level @returns {Puzzle} */
export function puzzleOf(level) {
  switch (level.game) {
    case "lights":
      return new Lights(/** @type {LightsLevel} */ (level));
    case "cards":
      return new Cards(/** @type {CardsLevel} */ (level));
    case "chain":
      return new Chain(/** @type {ChainLevel} */ (level));
  }
}
