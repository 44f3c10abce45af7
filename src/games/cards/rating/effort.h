// How much a rating may do, from what a move costs under the level's rules. Levels with one id get the same.
#pragma once

#include "games/cards/problem.h"

namespace levelmill::cards {

struct Effort {
  // Without `bounded`, `haste` is 1.
  Effort(const Problem& problem, bool bounded);

  // In steps of about a nanosecond: to weigh one swap, and to score a whole layout.
  int64_t move_cost = 0;
  int64_t deal_cost = 0;
  // The random layouts and their climbers do so many times less than with a few small areas.
  int slowness = 1;
  // A factor of that, which also lowers the least that they do. Above 1 only where they would take a second
  // or so.
  int haste = 1;
};

}  // namespace levelmill::cards
