// Reading a board line by line.
#pragma once

#include <vector>

#include "games/cards/problem.h"

namespace levelmill::cards {

// Parallel lines through a lattice.
struct Lines {
  Point across;  // their normal

  int line_of(Point point) const { return across.y * point.y + across.x * point.x; }
  int along(Point point) const { return across.y * point.x - across.x * point.y; }
};

// `cells` line by line. Along an axis where `fold` is not 0, it is the period, and they go 0, last, 1,
// last - 1, ...: the two sides of a seam come close together.
std::vector<Cell> order_by_lines(const Problem& problem, std::vector<Cell> cells, Lines lines,
                                 Point fold = {});

}  // namespace levelmill::cards
