// Dynamic programming along the route. Partial layouts with the same frontier and the same cards left have
// the same future, so only the best of them is kept, with the number of ways to it: a state.
#pragma once

#include "games/cards/solver/pass.h"

namespace levelmill::cards {

// Needs Hands::fit(), and Terms::watchers unless windows_suffice().
Outcome sweep(const Pass& pass, Budget& budget);

}  // namespace levelmill::cards
