// The limits that span the whole board: the stock of each kind that can run out, and the budget.
#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "games/cards/problem.h"
#include "games/cards/solver/units.h"

namespace levelmill::cards {

// A problem's kinds, "empty" included.
inline constexpr size_t kMaxSymbols = kMaxKinds + 1;
inline constexpr size_t kMaxCounters = kMaxSymbols + 1;

// The weights of the placed cards sum to `limit` at most.
struct Counter {
  int64_t limit = 0;
  std::array<int32_t, kMaxSymbols> weight{};  // by kind; at most limit + 1
  int32_t heaviest = 1;
  bool exact = false;  // every legal layout reaches the limit, so its multiplier may be negative
};

// Lagrange multipliers, by tracked counter. For a legal layout, the price of the limits is at least the price
// of its cards; so its score is at most its score less the price of its cards, plus the price of the limits.
using Multipliers = std::array<BoundUnits, kMaxCounters>;

// What a card weighs on one tracked counter.
struct Weight {
  uint32_t counter = 0;
  int32_t weight = 0;
};

struct Counters {
  explicit Counters(const Problem& problem);

  // As many as fit 63 bits side by side.
  std::vector<Counter> tracked;
  std::vector<Counter> untracked;
  // By kind, which weighs on two at most: its own, and the budget. A place that it does not need weighs 0.
  std::array<std::array<Weight, 2>, kMaxSymbols> weights{};

  BoundUnits price(Kind kind, const Multipliers& multipliers) const;
  BoundUnits price_of_limits(const Multipliers& multipliers) const;
};

// For the first 16 tracked counters, where their limits fit a byte: no path to a node has used less. It rules
// out frontiers that hold more of a kind than there are.
struct LeastUsed {
  static constexpr size_t kCounters = 16;
  std::array<uint8_t, kCounters> by_counter{};

  // For a node that either path reaches.
  LeastUsed or_else(LeastUsed other) const {
    for (size_t i = 0; i < kCounters; ++i) other.by_counter[i] = std::min(by_counter[i], other.by_counter[i]);
    return other;
  }
};

// What placing one card does to a LeastUsed.
class Placing {
 public:
  Placing(const Counters& counters, Kind kind);

  bool fits(const LeastUsed& used) const {
    const bool first = used.by_counter[counter_[0]] <= most_[0];
    const bool second = used.by_counter[counter_[1]] <= most_[1];
    return first & second;  // with no branch
  }
  // Only where it fits.
  LeastUsed after(LeastUsed used) const {
    for (size_t i = 0; i < LeastUsed::kCounters; ++i) used.by_counter[i] += weights_.by_counter[i];
    return used;
  }

 private:
  LeastUsed weights_;
  std::array<uint8_t, 2> counter_{};
  std::array<int, 2> most_{UINT8_MAX, UINT8_MAX};
};

}  // namespace levelmill::cards
