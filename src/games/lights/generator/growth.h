// Reaching pars that no random scramble does, by keeping only the presses that raise par.
#pragma once

#include "base/random.h"
#include "games/lights/frame.h"

namespace levelmill::lights {

// Whether a setting's proofs are quick enough to make one for each press.
bool can_grow(const Setting& setting);

// About the highest par that one scramble in a few hundred keeps, and at most `top`.
int scramble_reach(const Setting& setting, int top);

struct Grown {
  Digits cells;
  int par = 0;
  uint64_t work = 0;
};

// A board made by some of `moves`, which share no cell, with a par as near to `aim` as about `most_work`
// finds.
Grown grow(const Setting& setting, const CellLists& moves, int aim, uint64_t most_work, Random& random);

}  // namespace levelmill::lights
