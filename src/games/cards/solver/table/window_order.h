// The variable order of a table, and the window of earlier symbols that each step can see.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "games/cards/solver/pass.h"
#include "games/cards/solver/table/pair_terms.h"

namespace levelmill::cards {

// A window holds the symbols of the latest steps, back to the oldest that has a neighbour still to come. It
// is a number in base PairTerms::symbol_count(), with the oldest step in its lowest digit.
struct WindowStep {
  int digits = 0;        // of the window before this step
  uint32_t windows = 1;  // how many there are
  uint32_t repeat = 1;   // the window after symbol s is window / repeat + s * stride
  uint32_t stride = 0;

  std::array<Step, kMaxPairNeighbours> earlier{};
  uint8_t earlier_count = 0;

  // Its earlier neighbours, which are all in the window.
  std::span<const Step> neighbours() const { return {earlier.data(), earlier_count}; }
};

struct WindowOrder {
  std::vector<Cell> cells;  // by step
  std::vector<WindowStep> steps;
  uint64_t windows = 0;  // over all steps
};

// The order with the fewest windows among those tried, unless that has more than `max_windows`, which is
// under 2^30.
std::optional<WindowOrder> order_windows(const PairTerms& terms, uint64_t max_windows);

}  // namespace levelmill::cards
