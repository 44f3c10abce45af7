// The best layouts in order, read backwards from a finished sweep.
#pragma once

#include <vector>

#include "games/cards/solver/trellis.h"

namespace levelmill::cards {

// The states before one step, or after the last.
struct SweptLayer {
  std::vector<kernels::StateList> states;         // by node
  size_t words = 0;                               // of each state
  std::vector<std::vector<uint32_t>> hand_after;  // the step's, by kind and hand
};

// Adds the pass's number of best layouts to `listed`, of those that reach its threshold.
End list_best(const Variables& variables, const Pass& pass, const Trellis& trellis,
              std::span<const SweptLayer> swept, Budget& budget, std::vector<Found>& listed);

}  // namespace levelmill::cards
