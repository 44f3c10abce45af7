#include "games/cards/solver/multiplier_sets.h"

#include <algorithm>
#include <bit>
#include <cassert>

namespace levelmill::cards {

using kernels::kLanes;
using kernels::Lanes;

MultiplierSets::MultiplierSets(const Variables& variables, const Trellis& trellis, const Pricing& pricing,
                               Points threshold)
    : variables_(variables),
      counters_(variables.counters.tracked),
      trellis_(trellis),
      // No score is lower, so raising the threshold to this loses nothing.
      threshold_(std::max(threshold, Points{-variables.problem.magnitude})) {
  assert(threshold_.count <= variables.problem.magnitude + 1);
  spread_about(choose_scale(pricing));
  starts_.reserve(trellis.layers.size() + 2);
  starts_.insert(starts_.end(), {0, 1});
  for (const Layer& layer : trellis.layers) starts_.push_back(starts_.back() + layer.nodes());
  values_ = std::make_unique_for_overwrite<Lanes[]>(starts_.back());
}

// With M the trellis's magnitude, and P the most that a whole board of cards can be priced at: a lane sums a
// state's score (M), one gain (2M), the gains after it (2M), the threshold (M + 1), the price of the cards
// left (P), that of one card (P) and that of the cards after it (P). The shift brings all that within half of
// kLaneRoom, and the other half holds the roundings, which are one unit a step. Gives the centre.
MultiplierSets::Set MultiplierSets::choose_scale(const Pricing& pricing) {
  constexpr int64_t kMostSpacings = 256;  // from the first centre
  const int64_t up = pricing.scale.up;
  const int64_t magnitude = trellis_.magnitude;
  // The further the threshold lies below the bound, the further hands stray, and the wider the sets should
  // be.
  const Points typical = variables_.typical_gap;
  const Points width = typical * 2 + std::clamp(pricing.at_most - threshold_ - typical, {}, typical * 8);

  // In points times `up`. Any multipliers give a true bound, so they may be clamped.
  std::array<int64_t, kMaxCounters> centre{};
  std::array<int64_t, kMaxCounters> spacing{};
  int64_t most_price = 0;
  for (size_t c = 0; c < counters_.size(); ++c) {
    const int64_t most = 2 * magnitude * up / counters_[c].heaviest;
    centre[c] = std::clamp(pricing.multipliers[c].count * pricing.scale.down, -most, most);
    spacing[c] = std::min(most, width.count * up / counters_[c].heaviest) / 32;
    // A counter that can bind has a limit below the steps times its heaviest weight.
    most_price += (std::abs(centre[c]) + kMostSpacings * spacing[c]) * counters_[c].heaviest *
                  std::ssize(trellis_.layers);
  }
  const auto most_units = static_cast<uint64_t>((6 * magnitude + 1) * up + 3 * most_price);
  scale_ = {static_cast<int32_t>(up),
            static_cast<int>(std::bit_width(most_units / (kernels::kLaneRoom / 2)))};

  Set set{};
  for (size_t c = 0; c < counters_.size(); ++c) {
    set[c] = {centre[c] >> scale_.shift};
    spacing_[c] = {std::max<int64_t>(1, spacing[c] >> scale_.shift)};
    largest_[c] = {(std::abs(centre[c]) + kMostSpacings * spacing[c]) >> scale_.shift};
  }
  return set;
}

// Lane 0 has the centre. The next ones move one multiplier up or down. Any that are left move two together,
// or with under four counters, where that is nothing new, one by more.
MultiplierSets::Set MultiplierSets::set_in_lane(const Set& centre, size_t lane) const {
  const size_t count = counters_.size();
  Set set = centre;
  const auto move = [&](size_t counter, int64_t spacings) {
    set[counter % count] += spacing_[counter % count] * spacings;
  };
  if (count > 3 && lane > 2 * count) {
    const size_t pair = lane - 2 * count - 1;
    move(pair, 2);
    move(pair + 1 + pair / count, 2);
  } else if (lane > 0) {
    const size_t turn = (lane - 1) / 2;
    move(turn, (lane % 2 == 1 ? 1 : -1) * (int64_t{1} << (2 * (turn / count))));
  }
  for (size_t c = 0; c < count; ++c)
    set[c] = std::clamp(set[c], counters_[c].exact ? -largest_[c] : LaneUnits{}, largest_[c]);
  return set;
}

void MultiplierSets::spread_about(const Set& centre) {
  const int kinds = variables_.problem.kinds();
  centre_ = centre;
  std::fill_n(prices_.begin(), kinds, Lanes{});
  price_of_limits_ = {};
  for (size_t lane = 0; lane < kLanes; ++lane) {
    const Set set = set_in_lane(centre, lane);
    for (size_t c = 0; c < counters_.size(); ++c) {
      price_of_limits_.at[lane] += static_cast<int32_t>(set[c].count * counters_[c].limit);
      for (int kind = 0; kind < kinds; ++kind)
        prices_[kind].at[lane] += static_cast<int32_t>(set[c].count * counters_[c].weight[kind]);
    }
  }
}

bool MultiplierSets::sweep(Budget& budget) {
  constexpr int kMostMoves = 8;
  for (int moves = 0;; ++moves) {
    if (!sweep_once(budget)) return false;
    if (values(0)[0].at[0] == kernels::kDeadLane) return true;
    Lanes totals = price_of_limits_;
    for (size_t lane = 0; lane < kLanes; ++lane) totals.at[lane] += values(0)[0].at[lane];
    const size_t lowest = std::ranges::min_element(totals.at) - totals.at.begin();
    if (lowest == 0 || moves == kMostMoves || totals.at[lowest] + scale_(trellis_.start.count) < 0)
      return true;
    spread_about(set_in_lane(centre_, lowest));
  }
}

bool MultiplierSets::sweep_once(Budget& budget) {
  const auto fill = [&](size_t steps, int32_t value) {
    Lanes lanes;
    lanes.at.fill(value);
    const std::span<Lanes> layer(&values_[starts_[steps]], starts_[steps + 1] - starts_[steps]);
    std::ranges::fill(layer, lanes);
    return layer;
  };
  fill(trellis_.layers.size(), scale_(-threshold_.count));
  for (size_t step = trellis_.layers.size(); step-- > 0;) {
    const Layer& layer = trellis_.layers[step];
    const std::span<Lanes> before = fill(step, kernels::kDeadLane);
    for (int kind = 0; kind < variables_.problem.kinds(); ++kind) {
      const uint32_t first = layer.by_kind[kind];
      const uint32_t count = layer.by_kind[kind + 1] - first;
      if (count == 0) continue;
      kernels::relax_edges(std::span(layer.starts).subspan(first, count + 1), layer.edges,
                           values(step + 1).subspan(first, count), prices_[kind], scale_, before);
    }
    if (!budget.spend(layer.edges.size())) return false;
  }
  return true;
}

}  // namespace levelmill::cards
