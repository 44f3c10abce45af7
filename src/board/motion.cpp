#include "board/motion.h"

#include <algorithm>
#include <climits>

namespace levelmill {
namespace {

size_t index_of(Motion motion) { return static_cast<size_t>(motion.turns) * 2 + (motion.mirror ? 1 : 0); }

void spell(std::string& bytes, Point point) {
  for (const int number : {point.y, point.x}) {
    for (const int shift : {16, 8, 0}) bytes += static_cast<char>(number >> shift);
  }
}

}  // namespace

Point Motion::apply(Grid grid, Point point) const {
  if (mirror) point.x = -point.x;
  for (int turn = 0; turn < turns; ++turn) {
    point = grid == Grid::square ? Point{point.x, -point.y}
                                 : Point{(3 * point.x + point.y) / 2, (point.x - point.y) / 2};
  }
  return point;
}

std::vector<Motion> motions(Grid grid) {
  std::vector<Motion> result;
  for (int turns = 0; turns < (grid == Grid::square ? 4 : 6); ++turns) {
    result.push_back({turns, false});
    result.push_back({turns, true});
  }
  return result;
}

CanonicalShape::Laid CanonicalShape::lay(const Board& board, Motion motion) {
  Laid laid{{board.wraps_y() ? board.rows() : 0, board.wraps_x() ? board.columns() : 0}, {}};
  if (motion.turns % 2 == 1) std::swap(laid.period.y, laid.period.x);
  laid.cells.reserve(board.size());
  Point corner{INT_MAX, INT_MAX};
  for (int cell = 0; cell < board.size(); ++cell) {
    const Point point = motion.apply(board.grid(), board.point(cell));
    corner = {std::min(corner.y, point.y), std::min(corner.x, point.x)};
    laid.cells.emplace_back(point, cell);
  }
  for (auto& entry : laid.cells) entry.first = entry.first - corner;
  std::ranges::sort(laid.cells);
  return laid;
}

template <class Visit>
void CanonicalShape::walk(const Laid& laid, Point shift, Visit visit) {
  // A shift moves the point `shift` to the origin, which rotates the order of rows, and of each row's cells.
  const auto& cells = laid.cells;
  const auto first_from = [&](Point point) {
    return static_cast<size_t>(std::ranges::lower_bound(cells, std::pair{point, Cell{0}}) - cells.begin());
  };
  size_t begin = first_from({shift.y, 0});
  for (size_t done = 0; done < cells.size();) {
    begin %= cells.size();
    const int y = cells[begin].first.y;
    const size_t end = first_from({y + 1, 0});
    size_t at = shift.x == 0 ? begin : first_from({y, shift.x});
    for (size_t left = end - begin; left > 0; --left, ++at) {
      if (at == end) at = begin;
      Point point = cells[at].first - shift;
      if (point.y < 0) point.y += laid.period.y;
      if (point.x < 0) point.x += laid.period.x;
      if (!visit(point, cells[at].second)) return;
    }
    done += end - begin;
    begin = end;
  }
}

CanonicalShape::CanonicalShape(const Board& board) {
  const std::vector<Motion> all = motions(board.grid());
  for (const Motion motion : all) laid_.push_back(lay(board, motion));
  period_ = std::ranges::min(laid_, {}, &Laid::period).period;

  const bool no_holes = board.size() == board.rows() * board.columns();
  std::vector<Point> least;
  for (const Motion motion : all) {
    const Laid& laid = laid_[index_of(motion)];
    if (laid.period != period_) continue;
    std::strong_ordering order = std::strong_ordering::less;
    for (int y = 0; y < std::max(period_.y, 1); ++y) {
      for (int x = 0; x < std::max(period_.x, 1); ++x) {
        if (no_holes && (y > 0 || x > 0)) {
          // Every shift of a full board looks as the unshifted one does.
          if (order <= 0) poses_.push_back({motion, {y, x}});
          continue;
        }
        size_t compared = 0;
        if (!least.empty())
          walk(laid, {y, x}, [&](Point point, Cell) { return (order = point <=> least[compared++]) == 0; });
        if (order < 0) {
          least.clear();
          poses_.clear();
          walk(laid, {y, x}, [&](Point point, Cell) {
            least.push_back(point);
            return true;
          });
        }
        if (order <= 0) poses_.push_back({motion, {y, x}});
      }
    }
  }
  outline_ += static_cast<char>(board.grid());
  spell(outline_, period_);
  for (const Point point : least) spell(outline_, point);
}

std::vector<Cell> CanonicalShape::order(const Pose& pose) const {
  const Laid& laid = laid_[index_of(pose.motion)];
  std::vector<Cell> cells;
  cells.reserve(laid.cells.size());
  walk(laid, pose.shift, [&](Point, Cell cell) {
    cells.push_back(cell);
    return true;
  });
  return cells;
}

}  // namespace levelmill
