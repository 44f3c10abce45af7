// A good layout with no proof, by simulated annealing: a floor for the exact methods, and the answer when a
// limit stops them.
#pragma once

#include <optional>

#include "base/budget.h"
#include "games/cards/problem.h"

namespace levelmill::cards {

// The best legal layout met in so many attempted swaps, if any. A few thousand are made even if the budget
// has ended. The same for the same problem and number of swaps. Where no cell is free it is exact: nothing
// means that the one layout is illegal.
std::optional<Found> anneal(const Problem& problem, uint64_t swaps, Budget& budget);

}  // namespace levelmill::cards
