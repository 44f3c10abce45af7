// The bound is convex in the multipliers, and each sweep gives a plane below it. The next multipliers are the
// lowest point of those planes within a box about the best so far. Doubles only choose the multipliers, which
// are whole units: no rounding can make a bound false.
#include "games/cards/solver/table/cutting_planes.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace levelmill::cards {
namespace {

using Vector = std::array<double, kMaxCounters>;

// The bound is at least height + slope . multipliers.
struct Plane {
  double height = 0;
  Vector slope{};
};

// The simplex method, with Bland's rule, on: the most of x[0] where each row . x <= its last entry, and x >=
// 0. The last entries are not negative.
class Tableau {
 public:
  Tableau(size_t rows, size_t unknowns) : rows_(rows), width_(unknowns + 1), cells_((rows + 1) * width_) {
    for (size_t i = 0; i < unknowns + rows; ++i) labels_.push_back(i);
    at(rows, 0) = -1;
  }
  double& at(size_t row, size_t column) { return cells_[row * width_ + column]; }

  std::vector<double> solve() {
    constexpr int kMostPivots = 500;
    const size_t unknowns = width_ - 1;
    for (int pivots = 0; pivots < kMostPivots; ++pivots) {
      std::optional<size_t> column;
      for (size_t c = 0; c < unknowns; ++c) {
        if (at(rows_, c) < -kTiny && (!column || labels_[c] < labels_[*column])) column = c;
      }
      const std::optional<size_t> row = column ? tightest_row(*column) : std::nullopt;
      if (!row) break;
      pivot(*row, *column);
    }
    std::vector<double> x(unknowns);
    for (size_t r = 0; r < rows_; ++r) {
      if (labels_[unknowns + r] < unknowns) x[labels_[unknowns + r]] = at(r, unknowns);
    }
    return x;
  }

 private:
  static constexpr double kTiny = 1e-9;

  std::optional<size_t> tightest_row(size_t column) {
    const auto rank = [&](size_t r) {
      return std::pair(at(r, width_ - 1) / at(r, column), labels_[width_ - 1 + r]);
    };
    std::optional<size_t> row;
    for (size_t r = 0; r < rows_; ++r) {
      if (at(r, column) > kTiny && (!row || rank(r) < rank(*row))) row = r;
    }
    return row;
  }

  void pivot(size_t row, size_t column) {
    const double inverse = 1 / std::exchange(at(row, column), 1);
    for (size_t c = 0; c < width_; ++c) at(row, c) *= inverse;
    for (size_t r = 0; r <= rows_; ++r) {
      if (r == row) continue;
      const double factor = std::exchange(at(r, column), 0);
      for (size_t c = 0; c < width_; ++c) at(r, c) -= factor * at(row, c);
    }
    std::swap(labels_[column], labels_[width_ - 1 + row]);
  }

  size_t rows_;
  size_t width_;
  std::vector<double> cells_;   // the objective is the last row
  std::vector<size_t> labels_;  // which unknown or slack each column, then each row, stands for
};

struct Lowest {
  Multipliers multipliers{};
  double height = 0;
};

Lowest lowest_point(std::span<const Plane> planes, const Multipliers& low, const Multipliers& high,
                    size_t count) {
  std::vector<double> heights;
  for (const Plane& plane : planes) {
    double& height = heights.emplace_back(plane.height);
    for (size_t c = 0; c < count; ++c) height += plane.slope[c] * static_cast<double>(low[c].count);
  }
  const auto width = [&](size_t c) { return static_cast<double>((high[c] - low[c]).count); };
  // The unknowns: how far the point lies below the top plane at `low`, then each multiplier above `low`.
  const double top = std::ranges::max(heights);
  Tableau tableau(planes.size() + count, 1 + count);
  for (size_t p = 0; p < planes.size(); ++p) {
    tableau.at(p, 0) = 1;
    for (size_t c = 0; c < count; ++c) tableau.at(p, 1 + c) = planes[p].slope[c];
    tableau.at(p, 1 + count) = top - heights[p];
  }
  for (size_t c = 0; c < count; ++c) {
    tableau.at(planes.size() + c, 1 + c) = 1;
    tableau.at(planes.size() + c, 1 + count) = width(c);
  }
  const std::vector<double> x = tableau.solve();
  Lowest lowest{low, top - x[0]};
  // Written so that even a NaN lands in the box.
  for (size_t c = 0; c < count; ++c)
    lowest.multipliers[c] += {std::llround(std::max(0.0, std::min(width(c), x[1 + c])))};
  return lowest;
}

// What a card of each kind would earn on an average cell, among neighbours that suit it halfway.
Multipliers first_multipliers(const TableSweeper& sweeper) {
  const PairTerms& terms = sweeper.terms();
  const std::vector<WindowStep>& steps = sweeper.order().steps;
  const std::vector<Counter>& counters = sweeper.counters().tracked;
  int64_t links = 0;
  for (const WindowStep& step : steps) links += step.earlier_count;
  Multipliers multipliers{};
  for (int s = 0; s < terms.symbol_count(); ++s) {
    Points total{links *
                 *std::max_element(terms.pair[s].begin(), terms.pair[s].begin() + terms.symbol_count())};
    for (size_t step = 0; step < steps.size(); ++step) total += {sweeper.alone(step, s)};
    for (size_t c = 0; c < counters.size(); ++c) {
      if (counters[c].exact && counters[c].weight[terms.kinds[s]] > 0)
        multipliers[c] = {sweeper.scale().units_above(total).count / std::ssize(steps)};
    }
  }
  return multipliers;
}

}  // namespace

TunedTable tune_table(const TableSweeper& sweeper, const TableTuning& tuning, Budget& budget) {
  constexpr int64_t kWidestRadius = 1 << 26;  // keeps every price far inside 64 bits
  const std::vector<Counter>& counters = sweeper.counters().tracked;
  const BoundUnits pair_range = sweeper.scale().units_above(sweeper.pair_range());
  const double close_enough = static_cast<double>(pair_range.count) / 24;
  int64_t radius = std::max<int64_t>(2, pair_range.count / (tuning.start ? 64 : 8));

  TunedTable tuned;
  CostToGo& table = tuned.table;
  table.multipliers = first_multipliers(sweeper);
  for (size_t c = 0; c < counters.size() && tuning.start; ++c) {
    const auto [up, down] = sweeper.scale();
    const double units = static_cast<double>(tuning.start->multipliers[c].count * up) /
                         static_cast<double>(tuning.start->scale.up * down);
    table.multipliers[c] = {std::llround(std::clamp<double>(units, -kWidestRadius, kWidestRadius))};
  }
  Multipliers best{};
  std::optional<BoundUnits> best_total;
  std::vector<Plane> planes;
  std::vector<Multipliers> tried;
  while (sweeper.sweep(table, planes.empty() ? nullptr : &budget)) {
    ++tuned.sweeps;
    if (!best_total || table.total < *best_total) {
      const auto inside = [&](BoundUnits a, BoundUnits b) { return std::abs((a - b).count) < radius; };
      if (best_total && !std::ranges::equal(table.multipliers, best, inside))
        radius = std::min(kWidestRadius, radius + radius / 2);
      best = table.multipliers;
      best_total = table.total;
    }
    if (std::ssize(planes) + 1 >= tuning.max_sweeps) break;

    tried.push_back(table.multipliers);
    const std::array<int64_t, kMaxCounters> used = sweeper.cards_used(table);
    Plane& plane = planes.emplace_back(Plane{static_cast<double>(table.total.count)});
    Multipliers low = best;
    Multipliers high = best;
    for (size_t c = 0; c < counters.size(); ++c) {
      plane.slope[c] = static_cast<double>(counters[c].limit - used[c]);
      plane.height -= plane.slope[c] * static_cast<double>(table.multipliers[c].count);
      low[c] -= {counters[c].exact ? radius : std::min(radius, best[c].count)};
      high[c] += {radius};
    }
    const Lowest lowest = lowest_point(planes, low, high, counters.size());
    if (static_cast<double>(best_total->count) - lowest.height < close_enough) break;
    if (std::ranges::count(tried, lowest.multipliers) > 0) break;
    table.multipliers = lowest.multipliers;
  }
  if (std::exchange(table.multipliers, best) != best) sweeper.sweep(table, &budget);
  table.total = *best_total;
  return tuned;
}

}  // namespace levelmill::cards
