// Branch and bound, depth first. It takes any level and next to no memory, but visits each layout that it
// counts.
#pragma once

#include "games/cards/solver/pass.h"

namespace levelmill::cards {

// Gives up with End::budget once it has spent about `max_work`.
Outcome search(const Pass& pass, uint64_t max_work, Budget& budget);

}  // namespace levelmill::cards
