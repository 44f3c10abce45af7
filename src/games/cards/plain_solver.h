// A second opinion on a card level: a dynamic program over the cells in reading order. It has no bounds, and
// shares no code with solver/.
#pragma once

#include "base/budget.h"
#include "games/answer.h"
#include "games/cards/problem.h"

namespace levelmill::cards::plain {

// Gives `solvable`, `score` and `solutions`, or nothing where the budget's work or memory ends first.
Answer solve(const Problem& problem, Budget& budget);

}  // namespace levelmill::cards::plain
