// A second solver, to check the first: breadth-first search by the referee's moves, with no pruning.
#pragma once

#include "games/lights/ordered/referee.h"

namespace levelmill::lights::ordered {

// Gives nothing where the budget ends first.
Answer search_plainly(Referee referee, const Play& start, Budget& budget);

}  // namespace levelmill::lights::ordered
