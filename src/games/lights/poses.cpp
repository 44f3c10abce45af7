#include "games/lights/poses.h"

#include <algorithm>
#include <numeric>

namespace levelmill::lights {
namespace {

// The cells of a square grid after a motion, from the corner of their bounding box.
std::vector<Point> moved_points(const Board& board, Motion motion) {
  std::vector<Point> points(board.size());
  for (int cell = 0; cell < board.size(); ++cell)
    points[cell] = motion.apply(board.grid(), board.point(cell));
  const Point corner{std::ranges::min(points, {}, &Point::y).y, std::ranges::min(points, {}, &Point::x).x};
  for (Point& point : points) point = point - corner;
  return points;
}

// Appends the points' cells as a grid, repeated once along each axis that has a period. Gives its width.
int lay_twice(std::span<const Point> points, Point period, std::vector<Cell>& table) {
  const int height = period.y != 0 ? 2 * period.y : std::ranges::max(points, {}, &Point::y).y + 1;
  const int width = period.x != 0 ? 2 * period.x : std::ranges::max(points, {}, &Point::x).x + 1;
  const size_t start = table.size();
  table.resize(start + static_cast<size_t>(height) * width, kNoCell);
  for (size_t cell = 0; cell < points.size(); ++cell) {
    for (const Point copy : {Point{}, Point{period.y, 0}, Point{0, period.x}, period}) {
      const Point point = points[cell] + copy;
      table[start + point.y * width + point.x] = static_cast<Cell>(cell);
    }
  }
  return width;
}

}  // namespace

Poses::Poses(const Board& board, const CanonicalShape& shape, const std::function<bool(Motion)>& keep) {
  auto table = std::make_shared<Table>();
  const Point period = shape.period();
  for (const Motion motion : motions(board.grid())) {
    const auto first = std::ranges::find(shape.poses(), motion, &Pose::motion);
    if (first == shape.poses().end() || !keep(motion)) continue;
    const auto start = static_cast<uint32_t>(table->cells.size());
    const std::vector<Cell> order = shape.order(*first);
    table->steps.resize(order.size());
    if (board.wrap() == Wrap::none) {
      table->cells.insert(table->cells.end(), order.begin(), order.end());
      std::iota(table->steps.begin(), table->steps.end(), 0);
      starts_.push_back(start);
      continue;
    }
    const std::vector<Point> points = moved_points(board, motion);
    const int width = lay_twice(points, period, table->cells);
    for (size_t position = 0; position < order.size(); ++position) {
      const Point step = points[order[position]] - first->shift;
      table->steps[position] =
          (step.y + (step.y < 0 ? period.y : 0)) * width + step.x + (step.x < 0 ? period.x : 0);
    }
    for (const Pose& pose : shape.poses()) {
      if (pose.motion == motion) starts_.push_back(start + pose.shift.y * width + pose.shift.x);
    }
  }
  table_ = std::move(table);
}

Poses Poses::narrowed(std::span<const uint8_t> digits) const {
  Poses result = *this;
  if (std::ranges::adjacent_find(digits, std::not_equal_to{}) == digits.end()) return result;
  std::vector<uint32_t>& starts = result.starts_;
  for (size_t position = digits.size(); position-- > 0 && starts.size() > 1;) {
    const Cell* cells = &table_->cells[table_->steps[position]];
    uint8_t greatest = 0;
    uint8_t least = UINT8_MAX;
    for (const uint32_t start : starts) {
      greatest = std::max(greatest, digits[cells[start]]);
      least = std::min(least, digits[cells[start]]);
    }
    if (least == greatest) continue;
    size_t kept = 0;
    for (const uint32_t start : starts) {
      starts[kept] = start;
      kept += digits[cells[start]] == greatest;
    }
    starts.resize(kept);
  }
  return result;
}

size_t Poses::greatest(std::span<const uint8_t> digits) const {
  if (std::ranges::adjacent_find(digits, std::not_equal_to{}) == digits.end()) return 0;
  // The weightiest positions, as one number, settle most comparisons with no branch.
  const size_t rest = digits.size() - std::min<size_t>(digits.size(), 7);
  const auto head_of = [&](size_t pose) {
    uint64_t head = 0;
    for (size_t position = digits.size(); position-- > rest;) head = head << 8 | digits[cell(pose, position)];
    return head;
  };
  size_t best = 0;
  uint64_t best_head = head_of(0);
  for (size_t pose = 1; pose < size(); ++pose) {
    const uint64_t head = head_of(pose);
    bool greater = head > best_head;
    if (head == best_head) {
      size_t position = rest;
      while (position > 0 && digits[cell(pose, position)] == digits[cell(best, position)]) --position;
      greater = digits[cell(pose, position)] > digits[cell(best, position)];
    }
    best = greater ? pose : best;
    best_head = std::max(head, best_head);
  }
  return best;
}

Digits Poses::spell(std::span<const uint8_t> digits, size_t pose) const {
  Digits spelling(digits.size());
  const Cell* cells = &table_->cells[starts_[pose]];
  const uint32_t* step = table_->steps.data();
  for (uint8_t& digit : spelling) digit = digits[cells[*step++]];
  return spelling;
}

Poses Poses::narrowed(const CellLists& lists) const {
  Poses result = *this;
  result.starts_.clear();
  std::vector<Cell> greatest;
  for (size_t pose = 0; pose < size(); ++pose) {
    std::vector<Cell> spelling = spell(lists, pose);
    if (spelling < greatest) continue;
    if (spelling != greatest) result.starts_.clear();
    greatest = std::move(spelling);
    result.starts_.push_back(starts_[pose]);
  }
  return result;
}

std::vector<Cell> Poses::spell(const CellLists& lists, size_t pose) const {
  std::vector<Cell> position_of(lists.size());
  for (size_t position = 0; position < lists.size(); ++position)
    position_of[cell(pose, position)] = static_cast<Cell>(position);
  std::vector<Cell> spelling;
  spelling.reserve(lists.size() + lists.cells.size());
  for (size_t position = 0; position < lists.size(); ++position) {
    const std::span<const Cell> list = lists[cell(pose, position)];
    spelling.push_back(static_cast<Cell>(list.size()));
    for (const Cell member : list) spelling.push_back(position_of[member]);
    std::sort(spelling.end() - std::ssize(list), spelling.end());
  }
  return spelling;
}

}  // namespace levelmill::lights
