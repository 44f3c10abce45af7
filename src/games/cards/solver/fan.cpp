#include "games/cards/solver/fan.h"

#include <algorithm>
#include <bit>

namespace levelmill::cards {

using kernels::kLanes;
using kernels::Lanes;

namespace {

// No card adds more to a score, or takes more away, whichever way its terms are shared out among the steps.
int64_t most_points_a_card(const Problem& problem) {
  int64_t most = 1;
  for (const Scoring& scoring : problem.scorings) {
    const Range mood = mood_range(scoring, kMaxNeighbours);
    const int64_t pity = kMaxNeighbours * std::abs(scoring.likes_unhappy);
    most = std::max(most, std::abs(mood.high) + std::abs(mood.low) + std::abs(scoring.base) + 2 * pity);
  }
  return 4 * most;
}

}  // namespace

Fan::Fan(const Pass& pass, const Trellis& trellis)
    : pass_(pass), terms_(pass.bound.terms()), trellis_(trellis) {
  const Scale table = pass.bound.scale();
  const int64_t most_points = most_points_a_card(terms_.problem);
  // A score, the threshold, the rest and the prices of the hand are each at most so much a seat.
  const auto most_units = static_cast<uint64_t>(5 * most_points * table.up * std::ssize(terms_.seats) *
                                                (terms_.problem.long_hand ? terms_.problem.kinds() : 1));
  scale_ = {static_cast<int32_t>(table.up),
            static_cast<int>(std::bit_width(most_units / kernels::kLaneRoom))};
  most_price_ = scale_(most_points);
  // The further the threshold lies below the bound, the further hands stray, and the wider the fan should be.
  const int64_t range = pass.bound.pair_range();
  const int64_t gap =
      std::clamp<int64_t>(pass.bound.score_at_most(*pass.outlook) - pass.threshold - range, 0, 8 * range);
  spread_ = std::max(1, scale_(2 * range + gap) / 32);
  std::array<int64_t, kSubjects> centre{};
  for (int kind = 0; kind < kSubjects; ++kind)
    centre[kind] = pass.outlook->prices[kind] * table.down >> scale_.shift;
  spread_prices(centre);

  starts_ = {0, 1};
  for (const Layer& layer : trellis.layers) starts_.push_back(starts_.back() + layer.nodes());
  values_ = std::make_unique_for_overwrite<Lanes[]>(starts_.back());
}

// Lane 0 has the centre. The next ones move one scarce kind's price up or down. Any that are left move two
// prices together, or with under four kinds, where that is nothing new, one price by more.
void Fan::spread_prices(const std::array<int64_t, kSubjects>& centre) {
  std::vector<size_t> scarce;
  for (size_t kind = 0; kind < terms_.stock.size(); ++kind) {
    if (terms_.scarce[kind]) scarce.push_back(kind);
  }
  // With a long hand, only prices from 0 up give a bound.
  const int64_t least_price = terms_.problem.long_hand ? 0 : -most_price_;
  for (size_t lane = 0; lane < kLanes; ++lane) {
    std::array<int64_t, kSubjects> prices = centre;
    const size_t kinds = scarce.size();
    if (kinds > 3 && lane > 2 * kinds) {
      const size_t pair = lane - 2 * kinds - 1;
      prices[scarce[pair % kinds]] += 2 * spread_;
      prices[scarce[(pair + 1 + pair / kinds) % kinds]] += 2 * spread_;
    } else if (kinds > 0 && lane > 0) {
      const size_t turn = (lane - 1) / 2;
      const int64_t move = spread_ << (2 * (turn / kinds));
      prices[scarce[turn % kinds]] += lane % 2 == 1 ? move : -move;
    }
    for (size_t kind = 0; kind < terms_.stock.size(); ++kind) {
      prices_[kind].at[lane] = static_cast<int32_t>(std::clamp(prices[kind], least_price, most_price_));
    }
  }
}

Lanes Fan::price_of_stock() const {
  Lanes total{};
  for (size_t kind = 0; kind < terms_.stock.size(); ++kind) {
    for (size_t lane = 0; lane < kLanes; ++lane)
      total.at[lane] += prices_[kind].at[lane] * terms_.stock[kind];
  }
  return total;
}

bool Fan::sweep(Budget& budget) {
  constexpr int kMostMoves = 8;
  for (int moves = 0;; ++moves) {
    if (!sweep_once(budget)) return false;
    Lanes totals = price_of_stock();
    for (size_t lane = 0; lane < kLanes; ++lane) totals.at[lane] += values(0)[0].at[lane];
    const size_t lowest = std::ranges::min_element(totals.at) - totals.at.begin();
    if (lowest == 0 || moves == kMostMoves || totals.at[lowest] + scale_(terms_.constant) < 0) return true;
    std::array<int64_t, kSubjects> centre{};
    for (int kind = 0; kind < kSubjects; ++kind) centre[kind] = prices_[kind].at[lowest];
    spread_prices(centre);
  }
}

bool Fan::sweep_once(Budget& budget) {
  const auto fill = [&](size_t steps, int32_t value) {
    Lanes lanes;
    lanes.at.fill(value);
    const std::span<Lanes> layer(&values_[starts_[steps]], starts_[steps + 1] - starts_[steps]);
    std::ranges::fill(layer, lanes);
    return layer;
  };
  const int64_t lowest = -most_points_a_card(terms_.problem) * std::ssize(terms_.seats);
  fill(trellis_.layers.size(), scale_(-std::max<int64_t>(pass_.threshold, lowest)));
  for (size_t step = trellis_.layers.size(); step-- > 0;) {
    const Layer& layer = trellis_.layers[step];
    const std::span<Lanes> before = fill(step, kernels::kDeadLane);
    for (size_t symbol = 0; symbol < terms_.symbols.size(); ++symbol) {
      const uint32_t first = layer.by_symbol[symbol];
      const uint32_t count = layer.by_symbol[symbol + 1] - first;
      kernels::relax_edges(std::span(layer.starts).subspan(first, count + 1), layer.edges,
                           values(step + 1).subspan(first, count), price(terms_.symbols[symbol].kind), scale_,
                           before);
    }
    if (!budget.spend(layer.edges.size())) return false;
  }
  return true;
}

}  // namespace levelmill::cards
