// Sixteen Lagrangian bounds on a trellis, under prices that fan out from the best ones.
//
// The best prices suit the whole hand. A partial layout that has used too many of one kind is bounded far
// lower by other prices. These bounds also see regrets, and only the moves that the trellis kept.
#pragma once

#include <memory>
#include <vector>

#include "games/cards/solver/trellis.h"

namespace levelmill::cards {

class Fan {
 public:
  // The pass has an outlook.
  Fan(const Pass& pass, const Trellis& trellis);

  static uint64_t bytes_for(const Trellis& trellis) { return trellis.nodes * sizeof(kernels::Lanes); }

  // Finds the values, and moves the fan while one of its outer lanes bounds the whole level lower than its
  // centre: the table's prices know nothing of regrets. False where the budget ended first.
  bool sweep(Budget& budget);

  kernels::LaneScale scale() const { return scale_; }
  const kernels::Lanes& price(Kind kind) const { return prices_[kind]; }
  kernels::Lanes price_of_stock() const;
  // By node, after `steps` steps: the best that the rest earns less its prices, minus the threshold.
  std::span<const kernels::Lanes> values(size_t steps) const {
    return {&values_[starts_[steps]], starts_[steps + 1] - starts_[steps]};
  }

 private:
  bool sweep_once(Budget& budget);
  void spread_prices(const std::array<int64_t, kSubjects>& centre);

  const Pass& pass_;
  const Terms& terms_;
  const Trellis& trellis_;
  kernels::LaneScale scale_;
  int64_t most_price_ = 0;  // in a lane's units, as is the next
  int64_t spread_ = 0;
  std::array<kernels::Lanes, kSubjects> prices_{};
  std::vector<size_t> starts_;
  std::unique_ptr<kernels::Lanes[]> values_;
};

}  // namespace levelmill::cards
