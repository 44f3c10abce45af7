#include "games/lights/analysis/shapes.h"

#include <algorithm>
#include <map>
#include <optional>
#include <tuple>
#include <utility>

#include "board/motion.h"

namespace levelmill::lights {
namespace {

constexpr size_t kMostShapeCells = 9;
constexpr size_t kNearbyCells = 25;  // presses are chosen among so many around an anchor
constexpr size_t kShifts = 18;
constexpr size_t kMostListed = 8;

// Cells that are not 0, with their states, in reading order. Points run on across a wrapped edge.
using Shape = std::vector<std::pair<Point, int>>;

int64_t distance_squared(Grid grid, Point step) {
  return int64_t{step.y} * step.y + int64_t{step.x} * step.x * (grid == Grid::square ? 1 : 3);
}

// The shortest steps that take the lattice onto itself, one of each opposite pair.
std::vector<Point> short_shifts(Grid grid) {
  std::vector<Point> shifts;
  for (int y = 0; y <= 4; ++y) {
    for (int x = y == 0 ? 1 : -8; x <= 8; ++x) {
      if (grid == Grid::square) shifts.push_back({y, x});
      if (grid != Grid::square && (x + y) % 2 == 0) shifts.push_back({3 * y, x});
    }
  }
  std::ranges::sort(shifts, {}, [&](Point step) { return std::pair{distance_squared(grid, step), step}; });
  shifts.resize(kShifts);
  return shifts;
}

Shape canonical(Grid grid, const Shape& shape) {
  Shape least;
  for (const Motion motion : motions(grid)) {
    Shape moved = shape;
    for (auto& [point, state] : moved) point = motion.apply(grid, point);
    std::ranges::sort(moved);
    const Point first = moved.front().first;
    for (auto& [point, state] : moved) point = point - first;
    if (least.empty() || moved < least) least = moved;
  }
  return least;
}

// Adds up the states at each point, and drops those that come to 0.
Shape summed(Shape terms, int states) {
  std::ranges::sort(terms);
  Shape sum;
  for (const auto& [point, state] : terms) {
    if (sum.empty() || sum.back().first != point) sum.emplace_back(point, 0);
    sum.back().second = (sum.back().second + state) % states;
  }
  std::erase_if(sum, [](const auto& cell) { return cell.second == 0; });
  return sum;
}

// The shape that becomes itself shifted when `cleared` is taken from it: along each line in the shift's
// direction, it is the running sum of `cleared`. Empty where that does not end soon.
Shape glider_of(const Shape& cleared, Point shift, int states) {
  // Most shifts fail at once: nothing lies further along the first cell's line to cancel it.
  const auto is_in_line = [&](const auto& cell) {
    const Point step = cell.first - cleared.front().first;
    return step.y * shift.x == step.x * shift.y;
  };
  if (std::none_of(cleared.begin() + 1, cleared.end(), is_in_line)) return {};
  Shape glider;
  Shape waiting = cleared;
  while (!waiting.empty()) {
    const auto [point, state] = waiting.front();
    if (glider.size() == kMostShapeCells || cleared.back().first <= point) return {};
    glider.emplace_back(point, state);
    waiting.front().first = point + shift;
    waiting = summed(std::move(waiting), states);
  }
  return glider;
}

// The best trick for each shape.
class Collection {
 public:
  void add(Grid grid, const Shape& shape, Trick trick) {
    const Rank rank{trick.at_wall, trick.presses.size(), shape.size(), distance_squared(grid, trick.shift)};
    const auto [entry, is_new] = best_.try_emplace(canonical(grid, shape), rank, trick);
    if (!is_new && rank < entry->second.first) entry->second = {rank, std::move(trick)};
  }

  std::vector<Trick> list() const {
    std::multimap<Rank, const Trick*> ranked;
    for (const auto& [shape, entry] : best_) ranked.emplace(entry.first, &entry.second);
    std::vector<Trick> tricks;
    for (const auto& [rank, trick] : ranked) {
      if (tricks.size() < kMostListed) tricks.push_back(*trick);
    }
    return tricks;
  }

 private:
  using Rank = std::tuple<bool, size_t, size_t, int64_t>;
  std::map<Shape, std::pair<Rank, Trick>> best_;
};

class Search {
 public:
  explicit Search(const Frame& frame)
      : frame_(frame),
        board_(frame.board()),
        states_(frame.rules().states),
        shifts_(short_shifts(board_.grid())) {
    for (int cell = 0; cell < board_.size(); ++cell)
      whole_footprint_ = std::max(whole_footprint_, frame.footprints()[cell].size());
    if (frame.rules().toggle != Toggle::lines && !frame.rules().fully_wired() &&
        board_.wrap() != Wrap::both) {
      Rules open = frame.rules();
      open.board = Board::rectangle(9, 9, board_.grid());
      open.locked.clear();
      open.wiring.clear();
      whole_footprint_ = std::max(whole_footprint_, open.changed_by(open.board.size() / 2).size());
    }
  }

  Shapes run() {
    // The middle, twice for the two kinds of triangle; then the top wall, the left wall and a corner.
    const Point middle = board_.point_of({board_.rows() / 2, board_.row_length(board_.rows() / 2) / 2});
    const Point top = board_.point_of({0, board_.row_length(0) / 2});
    const Point left = board_.point_of({board_.rows() / 2, 0});
    for (const Point spot : {middle, middle + Point{0, 1}, top, left, board_.point(0)}) {
      nearby_ = pressable_near(spot);
      if (nearby_.empty()) break;
      anchor_ = board_.point(nearby_.front());
      choose(0, states_ == 2 ? 4 : (states_ <= 4 ? 3 : 2));
    }
    return {gliders_.list(), alone_.list(), at_wall_.list(), pairs_.list()};
  }

 private:
  // The copy of a cell's point that is nearest to `spot` on a wrapped board.
  Point point_near(Cell cell, Point spot) const {
    const auto nearest = [](int step, int period) {
      return (step + period + period / 2) % period - period / 2;
    };
    Point step = board_.point(cell) - spot;
    if (board_.wraps_y()) step.y = nearest(step.y, board_.rows());
    if (board_.wraps_x()) step.x = nearest(step.x, board_.columns());
    return spot + step;
  }

  std::vector<Cell> pressable_near(Point spot) const {
    std::vector<Cell> cells;
    for (int cell = 0; cell < board_.size(); ++cell) {
      // No few presses with larger footprints than this cancel down to a small shape.
      const size_t size = frame_.footprints()[cell].size();
      if (size > 0 && size <= 4 * kMostShapeCells) cells.push_back(static_cast<Cell>(cell));
    }
    std::ranges::sort(cells, {}, [&](Cell cell) {
      return std::pair{distance_squared(board_.grid(), point_near(cell, spot) - spot), cell};
    });
    cells.resize(std::min(cells.size(), kNearbyCells));
    return cells;
  }

  // Presses nearby_[index] each number of times, then up to `cells` - 1 of the later ones.
  void choose(size_t index, int cells) {
    const size_t before = presses_.size();
    for (int times = 1; times < states_; ++times) {
      presses_.push_back(nearby_[index]);
      examine();
      for (size_t next = index + 1; cells > 1 && next < nearby_.size(); ++next) choose(next, cells - 1);
    }
    presses_.resize(before);
  }

  void examine() {
    Shape terms;
    for (const Cell press : presses_) {
      for (const Cell cell : frame_.footprints()[press])
        terms.emplace_back(point_near(cell, anchor_), states_ - 1);
    }
    const Shape cleared = summed(std::move(terms), states_);
    if (cleared.empty() || cleared.size() > 2 * kMostShapeCells) return;
    for (const Point shift : shifts_) {
      const Shape glider = glider_of(cleared, shift, states_);
      if (!glider.empty()) add_glider(glider, shift);
    }
    if (!presses_overlap()) return;
    const Trick trick = trick_on(*laid(cleared, {}), {});
    const std::vector<size_t> groups = group_sizes(trick.before);
    if (groups.size() == 2 && presses_.front() != presses_.back()) {
      if (std::ranges::max(groups) <= kMostShapeCells) pairs_.add(board_.grid(), cleared, trick);
    } else if (cleared.size() <= kMostShapeCells) {
      (trick.at_wall ? at_wall_ : alone_).add(board_.grid(), cleared, trick);
    }
  }

  void add_glider(const Shape& glider, Point shift) {
    const std::optional<Digits> before = laid(glider, {});
    if (!before) return;
    Trick trick = trick_on(*before, shift);
    if (trick.after == laid(glider, shift) && trick.after != trick.before)
      gliders_.add(board_.grid(), glider, std::move(trick));
  }

  // None where the shape leaves the board, or wraps onto itself.
  std::optional<Digits> laid(const Shape& shape, Point shift) const {
    Digits cells(board_.size());
    for (const auto& [point, state] : shape) {
      const Cell cell = board_.at(point + shift);
      if (cell == kNoCell || cells[cell] != 0) return std::nullopt;
      cells[cell] = static_cast<uint8_t>(state);
    }
    return cells;
  }

  Trick trick_on(const Digits& before, Point shift) const {
    Trick trick{before, presses_, before, shift};
    std::ranges::sort(trick.presses);
    for (const Cell press : presses_) {
      frame_.press(press, 1, trick.after);
      trick.at_wall = trick.at_wall || frame_.footprints()[press].size() < whole_footprint_;
    }
    return trick;
  }

  // Whether the presses are all linked by cells that two of them change.
  bool presses_overlap() const {
    std::vector<Cell> linked = presses_;
    auto end = linked.begin() + 1;
    for (auto next = linked.begin(); next != end; ++next) {
      const std::span<const Cell> changed = frame_.footprints()[*next];
      end = std::partition(end, linked.end(), [&](Cell press) {
        return std::ranges::find_first_of(frame_.footprints()[press], changed) !=
               frame_.footprints()[press].end();
      });
    }
    return end == linked.end();
  }

  // Of the groups of lit cells that share sides.
  std::vector<size_t> group_sizes(Digits cells) const {
    std::vector<size_t> sizes;
    for (size_t first = 0; first < cells.size(); ++first) {
      if (std::exchange(cells[first], 0) == 0) continue;
      std::vector<Cell> group{static_cast<Cell>(first)};
      for (size_t next = 0; next < group.size(); ++next) {
        for (const Cell side : board_.sides(group[next])) {
          if (std::exchange(cells[side], 0) != 0) group.push_back(side);
        }
      }
      sizes.push_back(group.size());
    }
    return sizes;
  }

  const Frame& frame_;
  const Board& board_;
  int states_;
  std::vector<Point> shifts_;
  size_t whole_footprint_ = 0;

  Point anchor_;
  std::vector<Cell> nearby_;
  std::vector<Cell> presses_;
  Collection gliders_;
  Collection alone_;
  Collection at_wall_;
  Collection pairs_;
};

}  // namespace

Shapes find_shapes(const Frame& frame) { return Search(frame).run(); }

}  // namespace levelmill::lights
