#include "games/lights/explain/geometry.h"

#include <algorithm>
#include <numeric>

#include "board/motion.h"

namespace levelmill::lights::explainer {

ReadingOrders::ReadingOrders(const Board& board) {
  std::vector<Cell> order(board.size());
  std::vector<Point> moved(board.size());
  std::iota(order.begin(), order.end(), 0);
  for (const Motion motion : motions(board.grid())) {
    for (int cell = 0; cell < board.size(); ++cell)
      moved[cell] = motion.apply(board.grid(), board.point(cell));
    std::ranges::sort(order, {}, [&](Cell cell) { return moved[cell]; });
    add(order);
  }
}

std::string_view direction_name(Grid grid, size_t order) {
  const Motion motion = motions(grid)[order];
  const int down = motion.apply(grid, {2, 0}).y;
  const int right = motion.apply(grid, {0, 2}).y;
  if (right == 0) return down > 0 ? "downwards" : "upwards";
  if (down == 0) return right > 0 ? "to the right" : "to the left";
  if (down > 0) return right > 0 ? "down and to the right" : "down and to the left";
  return right > 0 ? "up and to the right" : "up and to the left";
}

std::vector<int> distances_within(const Board& board, std::span<const Cell> cells) {
  std::vector<int> distances;
  distances.reserve(cells.size() * cells.size() / 2);
  for (size_t i = 0; i < cells.size(); ++i) {
    const Point point = board.point(cells[i]);
    for (const Cell other : cells.first(i)) {
      const Point step = point - board.point(other);
      int y = std::abs(step.y);
      int x = std::abs(step.x);
      if (board.wraps_y()) y = std::min(y, board.rows() - y);
      if (board.wraps_x()) x = std::min(x, board.columns() - x);
      distances.push_back(y * y + x * x * (board.grid() == Grid::square ? 1 : 3));
    }
  }
  std::ranges::sort(distances);
  return distances;
}

}  // namespace levelmill::lights::explainer
