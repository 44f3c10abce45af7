#include "games/cards/solver/strips/strip_order.h"

#include <algorithm>
#include <bit>
#include <numeric>

#include "games/cards/solver/lines.h"

namespace levelmill::cards {
namespace {

// The sum over the steps of the cube of the frontier's size, which is about the log of its states.
uint64_t frontier_cost(const Problem& problem, const std::vector<Cell>& order) {
  std::vector<int> step_of(problem.cells.size(), -1);
  for (int step = 0; step < std::ssize(order); ++step) step_of[order[step]] = step;
  std::vector<int> last_needed = step_of;
  const auto link = [&](const Neighbourhood& area) {
    for (size_t cell = 0; cell < order.size() && area.most_places() > 0; ++cell) {
      for (const Cell other : area.cells(order[cell])) {
        if (step_of[other] < 0) continue;
        last_needed[other] = std::max(last_needed[other], step_of[order[cell]]);
        last_needed[order[cell]] = std::max(last_needed[order[cell]], step_of[other]);
      }
    }
  };
  std::ranges::for_each(problem.areas, link);
  link(problem.sides);
  std::vector<int> leaving(order.size());
  for (const Cell cell : order) ++leaving[last_needed[cell]];
  uint64_t cost = 0;
  uint64_t frontier = 0;
  for (const int left : leaving) {
    frontier = frontier + 1 - left;
    cost += frontier * frontier * frontier;
  }
  return cost;
}

}  // namespace

StripOrder::StripOrder(const Problem& problem)
    : all_cells(problem.cells.size()), step_of(problem.cells.size()), strip_of(problem.cells.size()) {
  constexpr Point kSquareLines[] = {{1, 0}, {0, 1}};
  constexpr Point kHexLines[] = {{1, 0}, {1, 3}, {1, -3}};
  Lines lines;
  uint64_t least_cost = UINT64_MAX;
  for (const Point across : problem.grid == Grid::square ? std::span<const Point>(kSquareLines) : kHexLines) {
    std::vector<Cell> order = order_by_lines(problem, problem.free_cells, {across});
    if (const uint64_t cost = frontier_cost(problem, order); cost < least_cost) {
      least_cost = cost;
      lines = {across};
      free_cells = std::move(order);
    }
  }
  std::iota(all_cells.begin(), all_cells.end(), 0);
  all_cells = order_by_lines(problem, std::move(all_cells), lines);

  const auto along = [&](Cell cell) { return lines.along(problem.cells[cell].point); };
  const auto line_of = [&](Cell cell) { return lines.line_of(problem.cells[cell].point); };
  unsigned longest_line = 1;
  for (size_t step = 0, line_start = 0; step < free_cells.size(); ++step) {
    step_of[free_cells[step]] = step;
    if (line_of(free_cells[step]) != line_of(free_cells[line_start])) line_start = step;
    longest_line = std::max<unsigned>(longest_line, step - line_start + 1);
  }
  strip_bits = static_cast<int>(std::bit_width(longest_line - 1));
  const auto [first, last] = std::ranges::minmax(free_cells, {}, along);
  for (const Cell cell : all_cells) {
    // By the middle of the cell, so that the strips mirror each other.
    const int64_t middle = 2 * (std::clamp(along(cell), along(first), along(last)) - along(first)) + 1;
    strip_of[cell] = (middle << strip_bits) / (2 * (along(last) - along(first) + 1));
  }
}

}  // namespace levelmill::cards
