// A second solver, to check the first. It follows every legal move, and shares no code with the kernels.
#pragma once

#include "base/budget.h"
#include "games/chain/layout.h"

namespace levelmill::chain {

// Empty where the budget's work or memory ends first.
Answer count_plainly(const Layout& layout, Budget& budget);

}  // namespace levelmill::chain
