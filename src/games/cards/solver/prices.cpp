// The bound is convex in the prices, and each sweep gives a plane below it. The next prices are the lowest
// point of those planes within a box about the best so far. Doubles only choose the prices, which are whole
// units: no rounding can make a bound false.
#include "games/cards/solver/prices.h"

#include <algorithm>
#include <cmath>

namespace levelmill::cards {
namespace {

using Vector = std::array<double, kSubjects>;

// The bound is at least height + slope . prices.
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
  Prices prices{};
  double height = 0;
};

Lowest lowest_point(std::span<const Plane> planes, const Prices& low, const Prices& high, size_t kinds) {
  std::vector<double> heights;
  for (const Plane& plane : planes) {
    double& height = heights.emplace_back(plane.height);
    for (size_t k = 0; k < kinds; ++k) height += plane.slope[k] * static_cast<double>(low[k]);
  }
  // The unknowns: how far the point lies below the top plane at `low`, then each price above `low`.
  const double top = std::ranges::max(heights);
  Tableau tableau(planes.size() + kinds, 1 + kinds);
  for (size_t p = 0; p < planes.size(); ++p) {
    tableau.at(p, 0) = 1;
    for (size_t k = 0; k < kinds; ++k) tableau.at(p, 1 + k) = planes[p].slope[k];
    tableau.at(p, 1 + kinds) = top - heights[p];
  }
  for (size_t k = 0; k < kinds; ++k) {
    tableau.at(planes.size() + k, 1 + k) = 1;
    tableau.at(planes.size() + k, 1 + kinds) = static_cast<double>(high[k] - low[k]);
  }
  const std::vector<double> x = tableau.solve();
  Lowest lowest{low, top - x[0]};
  for (size_t k = 0; k < kinds; ++k) {
    lowest.prices[k] += std::llround(std::clamp(x[1 + k], 0.0, static_cast<double>(high[k] - low[k])));
  }
  return lowest;
}

// What a card of each kind would earn on an average seat, among neighbours that suit it halfway.
Prices first_prices(const Bound& bound) {
  const Terms& terms = bound.terms();
  const std::vector<Step>& steps = bound.route().steps;
  int64_t links = 0;
  for (const Step& step : steps) links += step.near_count + step.cut_count;
  Prices prices{};
  for (int s = 0; s < terms.symbol_count() && !terms.problem.long_hand; ++s) {
    int64_t total =
        links * *std::max_element(terms.pair[s].begin(), terms.pair[s].begin() + terms.symbol_count());
    for (const Step& step : steps) total += terms.seats[step.seat].alone[s];
    prices[terms.symbols[s].kind] = bound.scale().units_above(total) / std::ssize(steps);
  }
  return prices;
}

}  // namespace

std::optional<Priced> find_prices(const Bound& bound, int max_sweeps, Budget& budget) {
  const Terms& terms = bound.terms();
  const size_t kinds = terms.stock.size();
  const double close_enough = static_cast<double>(bound.scale().units_above(bound.pair_range())) / 24;
  int64_t radius = std::max<int64_t>(2, bound.scale().units_above(bound.pair_range()) / 8);

  Priced priced;
  Outlook& outlook = priced.outlook;
  outlook.prices = first_prices(bound);
  Prices best{};
  std::optional<int64_t> best_total;
  std::vector<Plane> planes;
  std::vector<Prices> tried;
  while (true) {
    const bool must_finish = planes.empty() && bound.route().windows <= kSmallTable;
    if (!bound.sweep(outlook, must_finish ? nullptr : &budget)) break;
    ++priced.sweeps;
    if (!best_total || outlook.total < *best_total) {
      const auto at_rim = [&](int64_t a, int64_t b) { return std::abs(a - b) < radius; };
      if (best_total && !std::ranges::equal(outlook.prices, best, at_rim)) radius += radius / 2;
      best = outlook.prices;
      best_total = outlook.total;
    }
    if (std::ssize(planes) + 1 >= max_sweeps) break;

    tried.push_back(outlook.prices);
    const Stock used = bound.cards_used(outlook);
    Plane& plane = planes.emplace_back(Plane{static_cast<double>(outlook.total)});
    Prices low = best;
    Prices high = best;
    for (size_t k = 0; k < kinds; ++k) {
      plane.slope[k] = terms.stock[k] - used[k];
      plane.height -= plane.slope[k] * static_cast<double>(outlook.prices[k]);
      if (!terms.scarce[k]) continue;
      low[k] = terms.problem.long_hand ? std::max<int64_t>(0, best[k] - radius) : best[k] - radius;
      high[k] += radius;
    }
    const Lowest lowest = lowest_point(planes, low, high, kinds);
    if (static_cast<double>(*best_total) - lowest.height < close_enough) break;
    if (std::ranges::count(tried, lowest.prices) > 0) break;
    outlook.prices = lowest.prices;
  }
  if (!best_total) return std::nullopt;
  if (std::exchange(outlook.prices, best) != best) bound.sweep(outlook, &budget);
  outlook.total = *best_total;
  return priced;
}

}  // namespace levelmill::cards
