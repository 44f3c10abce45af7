#include "games/cards/solver/counters.h"

#include <bit>
#include <numeric>

namespace levelmill::cards {
namespace {

// In units of the costs' greatest common divisor, which keeps its bit field short.
Counter budget_counter(const Problem& problem) {
  int64_t unit = 0;
  for (const Scoring& scoring : problem.scorings) unit = std::gcd<int64_t>(unit, scoring.cost);
  unit = std::max<int64_t>(unit, 1);
  Counter counter{*problem.budget / unit};
  for (int kind = 0; kind < problem.kinds(); ++kind) {
    counter.weight[kind] =
        static_cast<int32_t>(std::min(problem.scorings[kind].cost / unit, counter.limit + 1));
    counter.heaviest = std::max(counter.heaviest, counter.weight[kind]);
  }
  return counter;
}

}  // namespace

Counters::Counters(const Problem& problem) {
  int bits = 0;
  const auto add = [&](const Counter& counter) {
    const int width = static_cast<int>(std::bit_width<uint64_t>(counter.limit));
    const bool fits = bits + width < 64;
    bits += fits ? width : 0;
    for (int kind = 0; kind < problem.kinds() && fits; ++kind) {
      if (counter.weight[kind] == 0) continue;
      weights[kind][weights[kind][0].weight == 0 ? 0 : 1] = {static_cast<uint32_t>(tracked.size()),
                                                             counter.weight[kind]};
    }
    (fits ? tracked : untracked).push_back(counter);
  };
  tracked.reserve(problem.kinds() + 1);
  if (problem.budget) add(budget_counter(problem));
  for (int kind = 0; kind < problem.kinds(); ++kind) {
    // A kind with no stock is in no domain.
    if (problem.stock[kind] == 0 || problem.stock[kind] >= std::ssize(problem.free_cells)) continue;
    Counter counter{.limit = problem.stock[kind], .exact = !problem.long_hand};
    counter.weight[kind] = 1;
    add(counter);
  }
}

BoundUnits Counters::price(Kind kind, const Multipliers& multipliers) const {
  BoundUnits price;
  for (const auto [counter, weight] : weights[kind]) price += multipliers[counter] * weight;
  return price;
}

BoundUnits Counters::price_of_limits(const Multipliers& multipliers) const {
  BoundUnits price;
  for (size_t c = 0; c < tracked.size(); ++c) price += multipliers[c] * tracked[c].limit;
  return price;
}

Placing::Placing(const Counters& counters, Kind kind) {
  for (size_t i = 0; i < counter_.size(); ++i) {
    const auto [counter, weight] = counters.weights[kind][i];
    if (weight == 0 || counter >= LeastUsed::kCounters || counters.tracked[counter].limit > UINT8_MAX)
      continue;
    weights_.by_counter[counter] = static_cast<uint8_t>(weight);
    counter_[i] = static_cast<uint8_t>(counter);
    most_[i] = static_cast<int>(counters.tracked[counter].limit - weight);
  }
}

}  // namespace levelmill::cards
