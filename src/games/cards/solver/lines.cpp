#include "games/cards/solver/lines.h"

#include <algorithm>

namespace levelmill::cards {

std::vector<Cell> order_by_lines(const Problem& problem, std::vector<Cell> cells, Lines lines, Point fold) {
  const auto folded = [](int value, int period) {
    return period == 0 ? value : std::min(2 * value, 2 * (period - value) - 1);
  };
  std::array<int64_t, kMaxBoardCells> keys;
  for (const Cell cell : cells) {
    const Point at = problem.cells[cell].point;
    const Point point{folded(at.y, fold.y), folded(at.x, fold.x)};
    keys[cell] = lines.line_of(point) * (int64_t{1} << 32) + lines.along(point);
  }
  std::ranges::sort(cells, {}, [&](Cell cell) { return keys[cell]; });
  return cells;
}

}  // namespace levelmill::cards
