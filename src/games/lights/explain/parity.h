// Why a level has no solution: a weighted sum of its cells that no press changes.
#pragma once

#include <optional>

#include "games/lights/frame.h"

namespace levelmill::lights::explainer {

// A weight for each cell, 0 for most and for every free one. Modulo the states, the weighted sum of the cells
// is the same after any press, and differs from that of every solved board. None where the level can be
// solved with its presses in any order. Few cells have a weight, but not always the fewest.
std::optional<Digits> find_parity(const Setting& setting, std::span<const uint8_t> cells);

}  // namespace levelmill::lights::explainer
