// Says each step of the reasoning in words.
#pragma once

#include "games/chain/layout.h"
#include "games/explanation.h"

namespace levelmill::chain {

// It reasons about `level`, the canonical form of `original`, and names the cells of `original`. `order` is
// as reason() takes it. Without one, `unsolvable` says whether the solver has proven that there is none.
Explanation narrate(const Layout& original, const Canonical& level, const Order* order, bool unsolvable,
                    TechniqueSet allowed);

}  // namespace levelmill::chain
