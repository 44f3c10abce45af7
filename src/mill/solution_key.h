// A key that equal solutions share, however their boards are turned. Splits depend on it: never change it.
#pragma once

#include <optional>
#include <vector>

#include "games/game.h"

namespace levelmill {

// A solution is read as a mark on each cell: the card's letter, the number of presses, or the step of the
// path. The key is a hash of the board's outline and of the least spelling of the marks over its poses.
class SolutionKeys {
 public:
  explicit SolutionKeys(const Game& game) : game_(game) {}

  Digest operator()(const Level& level, const Solution& solution);

 private:
  const Game& game_;
  // Of the last board, since most sets have only one.
  std::optional<Board> board_;
  std::string outline_;
  std::vector<std::vector<Cell>> poses_;
};

}  // namespace levelmill
