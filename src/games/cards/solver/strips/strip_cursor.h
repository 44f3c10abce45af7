// Follows one branch of a depth-first search through all the operands of a decomposition.
#pragma once

#include <vector>

#include "games/cards/solver/search.h"
#include "games/cards/solver/strips/operand.h"

namespace levelmill::cards {

class StripCursor {
 public:
  static constexpr uint64_t kStatesACheck = 64;

  StripCursor(const Decomposition& decomposition, const Counters& counters, int kinds)
      : decomposition_(decomposition),
        bound_(decomposition.bound(counters)),
        operands_(operands_of(decomposition, kinds)),
        readings_(decomposition.domains.size()),
        sums_(readings_.size() + 1) {
    sums_[0].worth = in_units(decomposition.constant);
    for (const Factor& factor : decomposition.factors) sums_[0].worth += factor.diagram.constant;
    for (size_t operand = 0; operand < operands_.size(); ++operand) {
      const std::span<const Step> scope = operands_[operand].scope();
      for (size_t layer = 0; layer < scope.size(); ++layer)
        readings_[scope[layer]].push_back({operand, layer, states_.size() + layer});
      states_.resize(states_.size() + scope.size() + 1);
    }
  }

  static Points start() { return {}; }
  KindSet kinds(size_t step) const { return decomposition_.domains[step]; }
  uint64_t take_work(uint64_t states) {
    uint64_t work = states * (8 + 8 * states_.size() / readings_.size());
    for (Operand& operand : operands_) work += operand.take_work();
    return work;
  }
  uint64_t bytes() const {
    uint64_t total = 0;
    for (const Operand& operand : operands_) {
      if (operand.gave_up()) return UINT64_MAX;
      total += operand.on_demand() ? operand.bytes() : 0;
    }
    return total;
  }

  static void enter(size_t /*step*/, const std::array<int64_t, kMaxCounters>& /*left*/) {}

  Placed place(size_t step, Kind kind, Points /*score*/, Points threshold) {
    const BoundUnits gap = gap_between(bound_, threshold);
    auto [worth, slack] = sums_[step];
    for (const auto& [operand, layer, state] : readings_[step]) {
      const Move& move = operands_[operand].moves(layer, states_[state])[kind];
      slack += move.slack;
      if (slack > gap) return {};
      worth += move.gain;
      states_[state + 1] = move.next;
    }
    sums_[step + 1] = {worth, slack};
    return {kStripScale.points_below(worth), true};  // whole points after the last step
  }

 private:
  struct PathSums {
    BoundUnits worth;
    BoundUnits slack;
  };
  struct CursorReading {
    size_t operand;
    size_t layer;
    size_t state;  // in `states_`
  };

  const Decomposition& decomposition_;
  BoundUnits bound_;
  std::vector<Operand> operands_;
  std::vector<std::vector<CursorReading>> readings_;  // by step
  std::vector<uint32_t> states_;                      // by operand and layer
  std::vector<PathSums> sums_;                        // before each step
};

}  // namespace levelmill::cards
