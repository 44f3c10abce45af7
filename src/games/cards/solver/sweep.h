// Dynamic programming along a trellis. Partial layouts with the same frontier and the same hand left have the
// same future, so only the best of them is kept, with the number of ways to it: a state.
#pragma once

#include "games/cards/solver/trellis.h"

namespace levelmill::cards {

// A trellis with no layers gives its own end, and no layout.
Outcome sweep_trellis(const Variables& variables, const Pass& pass, const Trellis& trellis,
                      const Pricing& pricing, Budget& budget);

}  // namespace levelmill::cards
