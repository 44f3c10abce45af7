// A key that equal solutions share, however their boards are turned. Splits depend on it: never change it.
#pragma once

#include <memory>

#include "games/game.h"

namespace levelmill {

// A solution is read as a mark on each cell: the card's letter, the number of presses, or the step of the
// path. The key is a hash of the board's outline and of the least spelling of the marks over its poses.
class SolutionKeys {
 public:
  // It prepares for boards of the shape of `like`. A copy, which is for another thread, shares that work.
  SolutionKeys(const Game& game, const Level& like);

  Digest operator()(const Level& level, const Solution& solution);

 private:
  struct Shape;

  const Game* game_;
  std::shared_ptr<const Shape> shape_;  // of the last board, since most sets have only one
};

}  // namespace levelmill
