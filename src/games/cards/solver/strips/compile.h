// From a level to its smallest factors: one for each cell, each pair of cells, each term and each constraint.
#pragma once

#include <optional>

#include "games/cards/solver/strips/factor.h"
#include "games/cards/solver/strips/strip_order.h"

namespace levelmill::cards {

// All multipliers are 0. Nothing where the budget's work, time or memory ended first.
std::optional<Decomposition> compile_factors(const Problem& problem, const Counters& counters,
                                             const StripOrder& order, Budget& budget);

}  // namespace levelmill::cards
