// Areas: the places that a card looks at.
#pragma once

#include <cstdint>
#include <vector>

#include "board/board.h"

namespace levelmill::cards {

// No area reaches further than so many steps, rows or columns.
inline constexpr int kMaxReach = 32;

// An area as the rules state it. It never holds the card's own cell, and a place reached twice across a wrap
// counts once.
struct Area {
  enum class Shape : uint8_t { steps, box, corners, knight, offsets, row, column, lines };

  Shape shape = Shape::steps;
  int reach = 1;               // of steps and box: "sides" and "king" are these with a reach of 1
  std::vector<Point> offsets;  // of Shape::offsets: sorted, and none twice
  auto operator<=>(const Area&) const = default;
};

// A place in Rules::areas or Problem::areas.
enum class AreaId : uint16_t {};

Area read_area(const Field& field);
Value print_area(const Area& area);

}  // namespace levelmill::cards
