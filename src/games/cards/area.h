// Areas: the places that a card looks at.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "board/board.h"
#include "board/motion.h"

namespace levelmill::cards {

// No area reaches further than so many steps, rows or columns.
inline constexpr int kMaxReach = 32;
// The different areas of one rule set.
inline constexpr int kMaxAreas = 64;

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
// As a phrase: "in its row".
std::string area_in_words(const Area& area);

inline Area king_area() { return {Area::Shape::box, 1, {}}; }
// Whether it is a row, a column or both: these cross holes, and hold no edge.
inline bool is_line(const Area& area) { return area.shape >= Area::Shape::row; }

// 0 along an axis that does not wrap.
inline Point period_of(const Board& board) {
  return {board.wraps_y() ? board.rows() : 0, board.wraps_x() ? board.columns() : 0};
}

// One spelling for each set of places. On square grids all but lines become offsets: the shortest way round
// a wrap, and none of them 0.
Area normal_area(const Area& area, Grid grid, Point period);
// A normal area as it lies after a motion of the board, whose period is then `period`.
Area moved_area(const Area& area, Motion motion, Point period);

}  // namespace levelmill::cards
