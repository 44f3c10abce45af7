#include "games/cards/solver/strips/smoothed_factor.h"

#include <cmath>
#include <utility>

namespace levelmill::cards {

SmoothedFactor::SmoothedFactor(const Factor& factor)
    : diagram_(factor.diagram),
      kinds_(diagram_.kinds),
      multipliers_(factor.multipliers.size()),
      drift_(multipliers_.size()) {
  std::ranges::transform(factor.multipliers, multipliers_.begin(), in_points);
}

double SmoothedFactor::find_best() {
  for (size_t slot = 0; slot < drift_.size(); ++slot)
    multipliers_[slot] += std::exchange(drift_[slot], 0) * temperature_;
  best_.assign(diagram_.node_starts.back(), -HUGE_VAL);
  best_.back() = 0;
  for (size_t layer = diagram_.layers(); layer-- > 0;) {
    double* const before = &best_[diagram_.node_starts[layer]];
    const double* const after = &best_[diagram_.node_starts[layer + 1]];
    for (int kind = 0; kind < diagram_.kinds; ++kind) {
      const double added = multiplier(layer, kind);
      for (const Arc& arc : diagram_.arcs_of(layer, kind))
        before[arc.from] = std::max(before[arc.from], after[arc.to] + in_points(arc.gain) + added);
    }
  }
  return in_points(diagram_.constant) + best_[0];
}

// An arc weighs 2^-slack, with its slack in temperatures. So each node has a way on that weighs 1, and no sum
// that matters underflows.
size_t SmoothedFactor::weigh(double temperature) {
  constexpr float kMostSlack = 40;
  struct Reached {
    float slack = HUGE_VALF;  // the least on the way here
    uint32_t number = 0;
  };
  temperature_ = temperature;
  boost_.assign(drift_.size(), 1);
  arcs_.clear();
  arc_starts_.assign(1, 0);
  node_starts_.assign({0, 1});
  std::vector<Reached> before{{0, 0}};
  std::vector<Reached> after;
  for (size_t layer = 0; layer < diagram_.layers(); ++layer, before.swap(after)) {
    const double* const best_before = &best_[diagram_.node_starts[layer]];
    const double* const best_after = &best_[diagram_.node_starts[layer + 1]];
    after.assign(diagram_.width(layer + 1), {});
    uint32_t nodes = node_starts_.back();
    for (int kind = 0; kind < diagram_.kinds; ++kind, arc_starts_.push_back(arcs_.size())) {
      const double added = multiplier(layer, kind);
      for (const Arc& arc : diagram_.arcs_of(layer, kind)) {
        if (before[arc.from].slack > kMostSlack) continue;
        const double gain = best_after[arc.to] + in_points(arc.gain) + added;
        const auto slack = static_cast<float>((best_before[arc.from] - gain) / temperature);
        const float reached = before[arc.from].slack + slack;
        if (reached > kMostSlack) continue;
        Reached& end = after[arc.to];
        end = {std::min(end.slack, reached), end.number == 0 ? nodes++ : end.number};
        arcs_.push_back({before[arc.from].number, end.number, rough_exp2(-slack)});
      }
    }
    node_starts_.push_back(nodes);
  }
  before_.assign(node_starts_.back(), 1);
  after_.assign(node_starts_.back(), 1);
  for (size_t layer = diagram_.layers(); layer-- > 0;) pass_on(layer, Direction::backwards);
  return arcs_.size();
}

void SmoothedFactor::log_shares(size_t layer, KindSet domain, std::span<float> logs) const {
  constexpr float kLeastShare = 1.0F / (1 << static_cast<int>(-kLeastLogShare));
  std::array<double, kMaxSymbols> weights;
  double most = 1e-290;
  for (KindSet left = domain; left != 0; left &= left - 1) {
    const int kind = std::countr_zero(left);
    double weight = 0;
    for (const WeightedArc& arc : arcs_of(layer * kinds_ + kind))
      weight += before_[arc.from] * arc.weight * after_[arc.to];
    most = std::max(most, weights[kind] = weight * boost_[layer * kinds_ + kind]);
  }
  const double scale = 1 / most;
  for (KindSet left = domain; left != 0; left &= left - 1) {
    const int kind = std::countr_zero(left);
    logs[kind] = rough_log2(std::max(kLeastShare, static_cast<float>(weights[kind] * scale)));
  }
}

void SmoothedFactor::pass_on(size_t layer, Direction direction) {
  const bool forwards = direction == Direction::forwards;
  if (layer == (forwards ? 0 : diagram_.layers() - 1)) scale_ = 1;
  double* const sums = forwards ? before_.data() : after_.data();
  const size_t target = forwards ? layer + 1 : layer;
  std::fill(sums + node_starts_[target], sums + node_starts_[target + 1], 0);
  double total = 1e-200;
  for (size_t slot = layer * kinds_; slot < (layer + 1) * kinds_; ++slot) {
    const double boost = boost_[slot] * scale_;
    const auto spread = [&](uint32_t WeightedArc::* source, uint32_t WeightedArc::* sink) {
      for (const WeightedArc& arc : arcs_of(slot)) {
        const double weight = sums[arc.*source] * arc.weight * boost;
        sums[arc.*sink] += weight;
        total += weight;
      }
    };
    forwards ? spread(&WeightedArc::from, &WeightedArc::to) : spread(&WeightedArc::to, &WeightedArc::from);
  }
  scale_ = 1 / total;
}

}  // namespace levelmill::cards
