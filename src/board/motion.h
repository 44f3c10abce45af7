// Rotations and reflections of a lattice, and the canonical poses of a board that ids are made from.
#pragma once

#include <string>
#include <vector>

#include "board/board.h"

namespace levelmill {

// An optional left-right mirror, then clockwise turns: of 90 degrees on square grids, of 60 on the others.
struct Motion {
  int turns = 0;
  bool mirror = false;

  // Moves a point, or a step such as a toggle's offset, about the origin.
  Point apply(Grid grid, Point point) const;
  bool operator==(const Motion&) const = default;
};

// All 8 or 12, the identity first.
std::vector<Motion> motions(Grid grid);

// One way to lay a board down: a motion, then a shift along the axes that wrap.
struct Pose {
  Motion motion;
  Point shift;
};

// A board's shape, freed of its padding and of how it was turned or shifted. Ids depend on it: never change
// it.
//
// To make an id, spell the level's content in the cell order of each pose, and hash `outline` with the least
// spelling. Two boards have the same outline exactly when a rotation, reflection or shift maps one onto the
// other.
class CanonicalShape {
 public:
  explicit CanonicalShape(const Board& board);

  // The grid, the periods of a wrapped board and the cells' points, as bytes.
  const std::string& outline() const { return outline_; }
  // Every pose that gives that outline: at least one, and up to 8 a cell on a torus.
  const std::vector<Pose>& poses() const { return poses_; }
  // The board's cells in the reading order of one pose.
  std::vector<Cell> order(const Pose& pose) const;
  // The periods of the posed board: 0 along an axis that does not wrap. The same for all poses.
  Point period() const { return period_; }

 private:
  // The cells after a motion, from the corner of their bounding box, in reading order.
  struct Laid {
    Point period;
    std::vector<std::pair<Point, Cell>> cells;
  };
  static Laid lay(const Board& board, Motion motion);
  // Calls visit(point, cell) in the reading order of the shifted board, while it returns true.
  template <class Visit>
  static void walk(const Laid& laid, Point shift, Visit visit);

  std::vector<Laid> laid_;  // by motion
  std::string outline_;
  std::vector<Pose> poses_;
  Point period_;
};

}  // namespace levelmill
