// The simple patterns that players lay: checkerboards and stripes.
#pragma once

#include <span>

#include "games/cards/identity.h"

namespace levelmill::cards {

// It marks every so many parallel lines of cells.
struct Pattern {
  Point across;  // a cell is on line (across . point + offset) / width, rounded down
  int offset = 0;
  int width = 1;
  int period = 2;
  int phase = 0;

  bool marks(Point point) const {
    constexpr int kPastAnyPoint = 36 << 16;  // a multiple of each width times its period
    const auto distance =
        static_cast<uint32_t>(across.y * point.y + across.x * point.x + offset + kPastAnyPoint);
    return distance / width % period == static_cast<uint32_t>(phase);
  }
};

// For the points of Sites. The first is the checkerboard, or on a hex grid the nearest to one.
std::span<const Pattern> patterns_of(Grid grid);

}  // namespace levelmill::cards
