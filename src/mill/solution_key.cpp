#include "mill/solution_key.h"

#include <algorithm>

#include "board/motion.h"

namespace levelmill {
namespace {

// From the solution as users see it: a picture, or a list of cells.
std::vector<uint32_t> marks_of(const Game& game, const Board& board, const Value& printed) {
  const Field solution(printed, "solution");
  const std::vector<Field> items = solution.items();
  if (!items.empty() && items.front().is<std::string>()) {
    std::vector<uint32_t> letters;
    for (const Field& row : items) {
      for (const char symbol : row.text()) {
        if (symbol != kHole) letters.push_back(static_cast<uint8_t>(symbol));
      }
    }
    return letters;
  }
  std::vector<uint32_t> marks(board.size());
  uint32_t step = 0;
  for (const Cell cell : read_cells(board, solution)) marks[cell] += game.solves_by_path ? ++step : 1;
  return marks;
}

}  // namespace

struct SolutionKeys::Shape {
  explicit Shape(Board drawn) : board(std::move(drawn)) {
    const CanonicalShape shape(board);
    outline = shape.outline();
    for (const Pose& pose : shape.poses()) poses.push_back(shape.order(pose));
  }

  Board board;
  std::string outline;
  std::vector<std::vector<Cell>> poses;
};

SolutionKeys::SolutionKeys(const Game& game, const Level& like)
    : game_(&game), shape_(std::make_shared<const Shape>(like.draw(nullptr).board)) {}

Digest SolutionKeys::operator()(const Level& level, const Solution& solution) {
  if (Board board = level.draw(nullptr).board; shape_->board != board)
    shape_ = std::make_shared<const Shape>(std::move(board));
  const std::vector<uint32_t> marks = marks_of(*game_, shape_->board, level.print_solution(solution));
  const auto mark = [&](Cell cell) { return marks.at(cell); };
  const auto least = std::ranges::min_element(shape_->poses, [&](const auto& a, const auto& b) {
    return std::ranges::lexicographical_compare(a, b, {}, mark, mark);
  });
  Hasher hasher;
  hasher.add("solution").add(game_->name).add(shape_->outline);
  for (const Cell cell : *least) hasher.add(int64_t{mark(cell)});
  return hasher.digest();
}

}  // namespace levelmill
