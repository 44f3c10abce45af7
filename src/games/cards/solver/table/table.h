// The relaxation for rules of pairs on a narrow board: one dense cost-to-go table, as wide as the board.
#pragma once

#include <memory>

#include "games/cards/solver/relaxation.h"

namespace levelmill::cards {

// Null where the level does not suit a table of up to `max_windows` entries.
std::unique_ptr<Relaxation> relax_by_table(const Problem& problem, const Counters& counters,
                                           uint64_t max_windows, int max_sweeps, Budget& budget);

}  // namespace levelmill::cards
