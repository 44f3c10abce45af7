// The solver for `lit_only`: it lists the multisets of presses that reach the goal, shortest first, and
// counts the legal orders of each.
#pragma once

#include "games/lights/ordered/arena.h"
#include "games/lights/ordered/search.h"

namespace levelmill::lights::ordered {

// Whether some press can be legal, change a bound cell, and leave the board at the goal. The cells' states
// play no part.
bool has_last_press(const Position& position);

// For a level with no moving monsters that is not solved at its start. Tries each length from findings.bound
// up, until the question is answered or the length passes 512. Throws Stop.
void search_press_sets(const Position& position, const Question& question, Meter& meter, Findings& findings);

}  // namespace levelmill::lights::ordered
