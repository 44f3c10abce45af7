// Whether two levels would strike a player as the same. It goes by what is drawn, so it serves any game.
#pragma once

#include <vector>

#include "base/digest.h"
#include "board/scene.h"

namespace levelmill {

// A symbol on each cell of a board, in each rotation and reflection.
class Pattern {
 public:
  struct Symbol {
    uint32_t code = 0;
    bool blank = true;
  };

  Pattern(const Board& board, const std::vector<Symbol>& symbols);

  // Whether, laid corner to corner in some pose, the two differ in at most about a quarter of the cells
  // that either uses, and in at most a sixth of all the cells. Blank patterns are like no others.
  bool is_near(const Pattern& other) const;
  // The same for a pattern's rotations and reflections.
  Digest digest() const;
  // After this it can only be the `other` of is_near().
  void keep_one_pose() { poses_.resize(1); }

 private:
  struct Mark {
    Point point;
    Symbol symbol;
  };

  Grid grid_;
  std::vector<std::vector<Mark>> poses_;  // each in reading order
};

struct Likeness {
  // A level as it starts, and with its solution.
  Likeness(const Scene& start, const Scene& solved);

  bool is_near(const Likeness& other) const {
    return board.is_near(other.board) || solution.is_near(other.solution);
  }

  Pattern board;
  Pattern solution;
};

}  // namespace levelmill
