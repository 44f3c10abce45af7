#include "games/cards/solver/route.h"

#include <algorithm>
#include <utility>

namespace levelmill::cards {
namespace {

using Order = std::vector<uint8_t>;
constexpr int kMostDigits = 30;

// The route through `order` whose windows have up to `reach` digits. Nothing where it has too many.
std::optional<Route> route_along(const Terms& terms, const Order& order, int reach, uint64_t max_windows) {
  const int count = static_cast<int>(order.size());
  std::array<uint8_t, kMaxBoardCells> step_of{};
  for (int i = 0; i < count; ++i) step_of[order[i]] = i;
  Route route{std::vector<Step>(count)};
  int oldest = count;
  uint32_t windows_after = 1;
  int digits_after = 0;
  for (int i = count - 1; i >= 0; --i) {
    Step& step = route.steps[i];
    step.seat = order[i];
    oldest = std::min(oldest, i);
    for (const uint8_t other : terms.problem.seats[step.seat].neighbours()) {
      const int j = step_of[other];
      if (!terms.seats[other].open || j > i) continue;
      step.earlier[step.near_count + step.cut_count] = j;
      if (i - j <= reach) {
        std::swap(step.earlier[step.near_count + step.cut_count], step.earlier[step.near_count]);
        ++step.near_count;
        oldest = std::min(oldest, j);
      } else {
        ++step.cut_count;
        ++route.steps[j].cut_later;
        ++route.cuts;
      }
    }
    step.digits = i - oldest;
    uint64_t windows = 1;
    for (int digit = 0; digit < step.digits && windows <= max_windows; ++digit)
      windows *= terms.symbol_count();
    route.windows += windows;
    if (reach > 0 && route.windows > max_windows) return std::nullopt;
    step.windows = windows;
    step.stride = digits_after > 0 ? windows_after / terms.symbol_count() : 0;
    step.repeat = step.windows / std::max(step.stride, 1U);
    windows_after = step.windows;
    digits_after = step.digits;
  }
  return route;
}

Route widest_route(const Terms& terms, const Order& order, uint64_t max_windows) {
  if (std::optional<Route> route = route_along(terms, order, kMostDigits, max_windows))
    return std::move(*route);
  int fits = 0;
  for (int too_wide = kMostDigits; too_wide - fits > 1;) {
    const int reach = (fits + too_wide) / 2;
    (route_along(terms, order, reach, max_windows) ? fits : too_wide) = reach;
  }
  return *route_along(terms, order, fits, max_windows);
}

// 0, last, 1, last - 1, ...: the two sides of a seam come close together.
int folded(int value, int period) {
  return period == 0 ? value : std::min(2 * value, 2 * (period - value) - 1);
}

// Line by line, where `across` tells the lines apart.
Order order_by_lines(const Terms& terms, Order order, Point across, Point fold) {
  std::array<uint64_t, kMaxBoardCells> keys;
  for (const uint8_t seat : order) {
    const Point point = terms.problem.seats[seat].point;
    const int64_t y = folded(point.y, fold.y);
    const int64_t x = folded(point.x, fold.x);
    constexpr int64_t kMiddle = 1 << 24;
    keys[seat] = (kMiddle + across.y * y + across.x * x) << 32 | (kMiddle + across.y * x - across.x * y);
  }
  std::ranges::sort(order, {}, [&](uint8_t seat) { return keys[seat]; });
  return order;
}

// One strip after another, each line by line. A board too wide for any window then has cuts only between
// strips.
Order order_by_strips(const Terms& terms, const Order& lines, Point along, int strips) {
  const auto place = [&](uint8_t seat) {
    const Point point = terms.problem.seats[seat].point;
    return along.y * point.x - along.x * point.y;
  };
  const auto [first, last] = std::ranges::minmax(lines, {}, place);
  Order order;
  for (int strip = 0; strip < strips; ++strip) {
    std::ranges::copy_if(lines, std::back_inserter(order),
                         [&, least = place(first), most = place(last)](uint8_t seat) {
                           return (place(seat) - least) * strips / (most - least + 1) == strip;
                         });
  }
  return order;
}

// Breadth first, which follows the arms of an irregular board and finishes one island before the next.
Order order_by_distance(const Terms& terms, const Order& starts) {
  Order order;
  std::array<bool, kMaxBoardCells> taken{};
  const auto take = [&](uint8_t seat) {
    if (terms.seats[seat].open && !std::exchange(taken[seat], true)) order.push_back(seat);
  };
  size_t done = 0;
  for (const uint8_t start : starts) {
    for (take(start); done < order.size(); ++done) {
      for (const uint8_t other : terms.problem.seats[order[done]].neighbours()) take(other);
    }
  }
  return order;
}

}  // namespace

Route plan_route(const Terms& terms, uint64_t max_windows) {
  // Diagonals come first: on a square only the few longest have full windows.
  constexpr Point kSquareLines[] = {{1, 1}, {1, 0}, {0, 1}, {1, -1}};
  constexpr Point kHexLines[] = {{1, 0}, {1, 3}, {1, -3}, {0, 1}, {1, 1}, {1, -1}};
  constexpr int kMostStrips = 6;
  constexpr uint64_t kSmallEnough = 2000;

  Order open;
  for (size_t seat = 0; seat < terms.seats.size(); ++seat) {
    if (terms.seats[seat].open) open.push_back(seat);
  }
  std::optional<Route> best;
  const auto good_enough = [&](const Order& order) {
    Route route = widest_route(terms, order, max_windows);
    if (!best || std::pair(route.cuts, route.windows) < std::pair(best->cuts, best->windows))
      best = std::move(route);
    return best->cuts == 0 && best->windows <= kSmallEnough;
  };
  const Point period = terms.problem.period;
  std::vector<Point> folds{{0, 0}, {period.y, 0}, {0, period.x}, period};
  std::ranges::sort(folds);
  folds.erase(std::unique(folds.begin(), folds.end()), folds.end());
  for (const Point across :
       terms.problem.grid == Grid::square ? std::span<const Point>(kSquareLines) : kHexLines) {
    for (const Point fold : folds) {
      const Order lines = order_by_lines(terms, open, across, fold);
      if (good_enough(lines) || (fold == Point{} && good_enough(order_by_distance(terms, lines))))
        return std::move(*best);
    }
  }
  for (int strips = 2; strips <= kMostStrips && best->cuts > 0; ++strips) {
    for (const Point along : {Point{1, 0}, Point{0, 1}}) {
      good_enough(order_by_strips(terms, order_by_lines(terms, open, along, {}), along, strips));
    }
  }
  return std::move(*best);
}

}  // namespace levelmill::cards
