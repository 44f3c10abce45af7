// Dynamic programming along the route. Partial layouts with the same cards left and the same frontier have
// the same future, so only the best of them is kept, with the number of ways to it.
#pragma once

#include "games/cards/solver/pass.h"

namespace levelmill::cards {

// Whether a pass can do without Terms::watchers, at least until a count passes 64 bits.
bool sweeps_unwatched(const Bound& bound);
// Whether the cards left can be told in one word.
bool can_sweep(const Terms& terms);

// With no watchers, a count of 2^64 - 1 stands for that or more.
Outcome sweep(const Pass& pass, Budget& budget);

}  // namespace levelmill::cards
