// The relaxation for any rules and any width: narrow strips that see the rules exactly, and that agree
// through Lagrange multipliers on the cells that they share.
#pragma once

#include <memory>

#include "games/cards/solver/relaxation.h"

namespace levelmill::cards {

// For a level with a free cell. Null where the budget's work, time or memory ended first.
std::unique_ptr<Relaxation> relax_by_strips(const Problem& problem, const Counters& counters, Budget& budget);

}  // namespace levelmill::cards
