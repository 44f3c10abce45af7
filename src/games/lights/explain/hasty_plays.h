// How a level treats a player who knows no technique: plays that mostly make the press that gains most.
#pragma once

#include "games/lights/explain/posed_level.h"

namespace levelmill::lights::explainer {

// Each as a mean over the plays, times 256.
struct HastyPlays {
  int lost = 0;    // 0 for a play that ends within par, rising to 1 for one that gives up
  int left = 0;    // the fewest wrong cells that the play saw
  int astray = 0;  // the fewest presses that it ever lacked of the explanation's; 0 where it wins
};

// The same on every machine. With `lit_only`, `lit` holds the cells' states; otherwise it is empty. `times`
// is Reasoning::times.
HastyPlays play_hastily(const PosedLevel& level, std::span<const uint8_t> lit, int par, const Digits& times);
// The same, with no quicker way for a board that fits in a word.
HastyPlays play_hastily_in_digits(const PosedLevel& level, std::span<const uint8_t> lit, int par,
                                  const Digits& times);

}  // namespace levelmill::lights::explainer
