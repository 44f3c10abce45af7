// Choosing a decomposition's multipliers, by smoothed max-sum diffusion.
//
// At a temperature t, a factor weighs each path by 2^(its gain / t). Step by step, the multipliers move so
// that all factors give each kind there the same share of their weight, and the counters' so that those
// shares meet their limits. As t falls, this nears the lowest bound that any multipliers give. Floating point
// only chooses them: they are rounded to whole units that keep the decomposition's invariant exactly.
#pragma once

#include "games/cards/solver/strips/factor.h"

namespace levelmill::cards {

struct Schedule {
  double first_temperature = 1;  // in points; each later one is half the last
  int temperatures = 1;
  int most_sweeps = 1;  // at each, forwards and back
};

// It stops early once the bound is under the floor, or the budget ends. Gives the sweeps that it made.
uint64_t diffuse(Decomposition& decomposition, const Counters& counters, const Schedule& schedule,
                 Budget& budget);

}  // namespace levelmill::cards
