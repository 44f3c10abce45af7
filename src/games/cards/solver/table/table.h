// The relaxation for touching neighbours on a narrow board: one dense cost-to-go table, as wide as the board.
#pragma once

#include <memory>

#include "games/cards/solver/relaxation.h"
#include "games/cards/solver/table/cutting_planes.h"

namespace levelmill::cards {

// For a level whose likes_are_pairs(): the entries of its table, unless they are over `max_windows`.
std::optional<uint64_t> table_windows(const Problem& problem, uint64_t max_windows);

// Null where the level does not suit a table of up to `max_windows` entries. Unless the level is
// pairs_only(), the table forgives its penalties, which only sweep() charges: search() may not be called.
std::unique_ptr<Relaxation> relax_by_table(const Problem& problem, const Counters& counters,
                                           uint64_t max_windows, const TableTuning& tuning, Budget& budget);

}  // namespace levelmill::cards
