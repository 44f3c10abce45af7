#include "games/cards/solver/strips/smoothed_factor.h"

#include <cmath>

namespace levelmill::cards {

double SmoothedFactor::find_best() {
  best_.assign(diagram_.node_starts.back(), -HUGE_VAL);
  best_.back() = 0;
  for (size_t layer = diagram_.layers(); layer-- > 0;) {
    double* const before = &best_[diagram_.node_starts[layer]];
    const double* const after = &best_[diagram_.node_starts[layer + 1]];
    for (int kind = 0; kind < diagram_.kinds; ++kind) {
      const double added = multipliers_[layer][kind];
      for (const Arc& arc : diagram_.arcs_of(layer, kind))
        before[arc.from] = std::max(before[arc.from], after[arc.to] + in_points(arc.gain) + added);
    }
  }
  return in_points(diagram_.constant) + best_[0];
}

// An arc weighs 2^-slack, with its slack in temperatures. So each node has a way on that weighs 1, and no sum
// that matters underflows.
size_t SmoothedFactor::weigh(double temperature) {
  constexpr float kMostSlack = 30;
  struct Reached {
    float slack = HUGE_VALF;  // the least on the way here
    uint32_t number = 0;
  };
  const double coldness = 1 / temperature;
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
    for (int kind = 0; kind < diagram_.kinds; ++kind) {
      const double added = multipliers_[layer][kind];
      for (const Arc& arc : diagram_.arcs_of(layer, kind)) {
        const double gain = best_after[arc.to] + in_points(arc.gain) + added;
        const auto slack = static_cast<float>((best_before[arc.from] - gain) * coldness);
        const float reached = before[arc.from].slack + slack;
        if (reached > kMostSlack) continue;
        Reached& end = after[arc.to];
        end = {std::min(end.slack, reached), end.number == 0 ? nodes++ : end.number};
        arcs_.push_back({before[arc.from].number, end.number, static_cast<uint32_t>(kind),
                         rough_exp2(quad_of(-slack))[0]});
      }
    }
    arc_starts_.push_back(arcs_.size());
    node_starts_.push_back(nodes);
  }
  before_.assign(node_starts_.back(), 1);
  after_.assign(node_starts_.back(), 1);
  std::array<Quad, kMaxSymbols / kQuad + 1> no_boost;
  no_boost.fill(quad_of(1));
  for (size_t layer = diagram_.layers(); layer-- > 0;) pass_on<Direction::backwards>(layer, no_boost.data());
  return arcs_.size();
}

}  // namespace levelmill::cards
