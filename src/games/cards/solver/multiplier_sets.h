// Sixteen Lagrangian bounds on a trellis, one a lane, under multipliers spread about the best ones.
//
// The best multipliers suit the whole hand. A partial layout that has used too many of one kind is bounded
// far lower by others. These bounds also see every local rule exactly, and only the moves that the trellis
// kept.
#pragma once

#include <memory>
#include <vector>

#include "games/cards/solver/trellis.h"

namespace levelmill::cards {

class MultiplierSets {
 public:
  MultiplierSets(const Variables& variables, const Trellis& trellis, const Pricing& pricing,
                 Points threshold);

  static uint64_t bytes_for(const Trellis& trellis) { return trellis.nodes * sizeof(kernels::Lanes); }

  // Finds the values, and moves the centre while another lane bounds the whole level lower. False where the
  // budget ended first.
  bool sweep(Budget& budget);

  kernels::LaneScale scale() const { return scale_; }
  const kernels::Lanes& price(Kind kind) const { return prices_[kind]; }
  const kernels::Lanes& price_of_limits() const { return price_of_limits_; }
  // By node, after `steps` steps: the best that the rest earns less its prices, minus the threshold.
  std::span<const kernels::Lanes> values(size_t steps) const {
    return {&values_[starts_[steps]], starts_[steps + 1] - starts_[steps]};
  }

 private:
  using Set = std::array<LaneUnits, kMaxCounters>;  // by tracked counter

  Set choose_scale(const Pricing& pricing);
  Set set_in_lane(const Set& centre, size_t lane) const;
  void spread_about(const Set& centre);
  bool sweep_once(Budget& budget);

  const Variables& variables_;
  const std::vector<Counter>& counters_;
  const Trellis& trellis_;
  Points threshold_;
  kernels::LaneScale scale_;
  Set spacing_{};  // between the centre and its neighbours
  Set largest_{};  // no multiplier is further from 0
  Set centre_{};
  std::array<kernels::Lanes, kMaxSymbols> prices_;
  kernels::Lanes price_of_limits_;
  std::vector<size_t> starts_;
  std::unique_ptr<kernels::Lanes[]> values_;
};

}  // namespace levelmill::cards
