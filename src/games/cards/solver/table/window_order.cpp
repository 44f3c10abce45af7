#include "games/cards/solver/table/window_order.h"

#include <algorithm>
#include <utility>

#include "games/cards/solver/lines.h"

namespace levelmill::cards {
namespace {

std::optional<WindowOrder> windows_along(const PairTerms& terms, const std::vector<Cell>& cells,
                                         uint64_t max_windows) {
  constexpr int kMostDigits = 30;  // even of one symbol, so that a step's neighbours fit a bit mask
  const Problem& problem = terms.problem;
  const int count = static_cast<int>(cells.size());
  std::array<Step, kMaxBoardCells> step_of;
  for (int i = 0; i < count; ++i) step_of[cells[i]] = i;
  WindowOrder order{cells, std::vector<WindowStep>(count)};
  int oldest = count;
  uint32_t windows_after = 1;
  int digits_after = 0;
  for (int i = count - 1; i >= 0; --i) {
    WindowStep& step = order.steps[i];
    oldest = std::min(oldest, i);
    for (const Cell other : problem.areas[0].cells(cells[i])) {
      if (problem.cells[other].fixed != kFree || step_of[other] > i) continue;
      step.earlier[step.earlier_count++] = step_of[other];
      oldest = std::min<int>(oldest, step_of[other]);
    }
    step.digits = i - oldest;
    uint64_t windows = 1;
    for (int digit = 0; digit < step.digits && windows <= max_windows; ++digit)
      windows *= terms.symbol_count();
    order.windows += windows;
    if (order.windows > max_windows || step.digits > kMostDigits) return std::nullopt;
    step.windows = windows;
    step.stride = digits_after > 0 ? windows_after / terms.symbol_count() : 0;
    step.repeat = step.windows / std::max(step.stride, 1U);
    windows_after = step.windows;
    digits_after = step.digits;
  }
  return order;
}

// Breadth first, which follows the arms of an irregular board and finishes one island before the next.
std::vector<Cell> order_by_distance(const Problem& problem, const std::vector<Cell>& starts) {
  std::vector<Cell> order;
  order.reserve(starts.size());
  std::array<bool, kMaxBoardCells> taken{};
  const auto take = [&](Cell cell) {
    if (problem.cells[cell].fixed == kFree && !std::exchange(taken[cell], true)) order.push_back(cell);
  };
  size_t done = 0;
  for (const Cell start : starts) {
    for (take(start); done < order.size(); ++done) {
      for (const Cell other : problem.areas[0].cells(order[done])) take(other);
    }
  }
  return order;
}

}  // namespace

std::optional<WindowOrder> order_windows(const PairTerms& terms, uint64_t max_windows) {
  // Diagonals come first: on a square only the few longest have full windows.
  constexpr Point kSquareLines[] = {{1, 1}, {1, 0}, {0, 1}, {1, -1}};
  constexpr Point kHexLines[] = {{1, 0}, {1, 3}, {1, -3}, {0, 1}, {1, 1}, {1, -1}};
  constexpr uint64_t kSmallEnough = 2000;

  const Problem& problem = terms.problem;
  std::optional<WindowOrder> best;
  const auto good_enough = [&](const std::vector<Cell>& cells) {
    if (std::optional<WindowOrder> order =
            windows_along(terms, cells, best ? best->windows - 1 : max_windows))
      best = std::move(order);
    return best && best->windows <= kSmallEnough;
  };
  std::vector<Point> folds{{0, 0}, {problem.period.y, 0}, {0, problem.period.x}, problem.period};
  std::ranges::sort(folds);
  folds.erase(std::unique(folds.begin(), folds.end()), folds.end());
  for (const Point across : problem.grid == Grid::square ? std::span<const Point>(kSquareLines) : kHexLines) {
    for (const Point fold : folds) {
      const std::vector<Cell> lines = order_by_lines(problem, problem.free_cells, {across}, fold);
      if (good_enough(lines) || (fold == Point{} && good_enough(order_by_distance(problem, lines))))
        return best;
    }
  }
  return best;
}

}  // namespace levelmill::cards
