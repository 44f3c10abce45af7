// A good layout with no proof, by simulated annealing: a floor for the exact methods, and the answer when a
// limit stops them.
#pragma once

#include "games/cards/solver/pass.h"

namespace levelmill::cards {

// The best layout met in so many attempted swaps. A few thousand are made even if the budget has ended.
Found anneal(const Problem& problem, uint64_t swaps, Budget& budget);

}  // namespace levelmill::cards
