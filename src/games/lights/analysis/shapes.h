// What players learn by: small shapes on a dark board, and the few presses that move or destroy them.
#pragma once

#include <vector>

#include "games/lights/frame.h"

namespace levelmill::lights {

// On the frame's own board.
struct Trick {
  Digits before;
  std::vector<Cell> presses;  // with repeats
  Digits after;               // all 0, but for a glider
  Point shift;                // a glider's
  bool at_wall = false;       // an edge or a hole cuts one of the presses short
};

// Each list has the fewest presses first, and no two shapes alike under rotation or reflection.
struct Shapes {
  std::vector<Trick> gliders;
  std::vector<Trick> destroyed_alone;
  std::vector<Trick> destroyed_at_wall;
  std::vector<Trick> pairs;  // two shapes that share no side, and presses that overlap
};

// A bounded search near the board's middle and near its walls, so the lists are samples. It ignores the goal.
Shapes find_shapes(const Frame& frame);

}  // namespace levelmill::lights
