// What linear algebra says about a board and its goal, whatever the cells' states.
#pragma once

#include <vector>

#include "base/count.h"
#include "games/lights/frame.h"

namespace levelmill::lights {

inline constexpr size_t kMostQuietPatternsListed = 256;

struct Algebra {
  int presses = 0;  // cells that are not locked
  int bound_cells = 0;
  // The nullity is the fewest quiet patterns that make all the others, and the rank is the presses less that.
  // With a prime number of states they are those of the matrix.
  int rank = 0;
  int nullity = 0;
  Count solvable_boards;  // told apart by their bound cells
  Count solvable_one_in;
  Count quiet_count;  // the empty pattern included
  std::vector<Digits>
      quiet_patterns;  // presses by cell; they make all the others, unless there are too many to list
};

Algebra algebra_of(const Setting& setting);

}  // namespace levelmill::lights
