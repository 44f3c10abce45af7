// The rules, written plainly. It shares no code with the solver.
#pragma once

#include <string>

#include "games/chain/layout.h"

namespace levelmill::chain {

// Why taking the pieces of these cells in turn does not clear the board, as a phrase. Empty where it does.
std::string find_fault(const Layout& layout, const Solution& cells);

}  // namespace levelmill::chain
