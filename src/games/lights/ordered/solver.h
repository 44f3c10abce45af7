// The exact solver where order matters: par, the number of shortest sequences and one of them, or true
// bounds.
#pragma once

#include "games/lights/ordered/arena.h"
#include "games/lights/ordered/search.h"

namespace levelmill::lights::ordered {

// Tests hold each method against the plain solver. Deepening alone may never end on an unsolvable level.
enum class Method : uint8_t { both, deepening, breadth_first };

// On one thread. Under limits of work and memory alone, the answer is the same on any machine.
Answer solve(const Position& position, const Question& question, Budget& budget,
             Method method = Method::both);

}  // namespace levelmill::lights::ordered
