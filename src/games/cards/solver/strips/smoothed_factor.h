// A factor at a temperature: sums over its paths in place of the best one. No proof rests on these numbers.
#pragma once

#include <vector>

#include "games/cards/solver/strips/factor.h"
#include "games/cards/solver/strips/quad.h"

namespace levelmill::cards {

inline double in_points(BoundUnits units) { return static_cast<double>(units.count) / kStripScale.up; }

enum class Direction : bool { forwards, backwards };

class SmoothedFactor {
 public:
  explicit SmoothedFactor(const Diagram& diagram) : diagram_(diagram) {}

  // Where the next layer's multipliers are kept: by kind, in points.
  void add_multipliers(const double* multipliers) { multipliers_.push_back(multipliers); }

  // The worth of its best path, with its multipliers.
  double find_best();
  // After find_best(): weighs the arcs, leaves out those whose paths weigh next to nothing, and gets ready
  // for a sweep forwards. Gives the arcs that are left.
  size_t weigh(double temperature);

  // A sweep calls these for each layer in turn. `boost` is by kind, and multiplies its arcs' weights.

  // By kind: the weight of its paths before the boost, in some scale.
  void find_weights(size_t layer, std::span<Quad> weights) const {
    std::array<double, kMaxSymbols + kQuad> sums;
    for (size_t quad = 0; quad < weights.size(); ++quad) std::fill_n(&sums[quad * kQuad], kQuad, 0);
    double total = kTiny;
    for (const WeightedArc& arc : arcs_of(layer)) {
      const double weight = before_[arc.from] * arc.weight * after_[arc.to];
      sums[arc.kind] += weight;
      total += weight;
    }
    const double scale = 1 / total;
    for (size_t quad = 0; quad < weights.size(); ++quad) {
      for (size_t lane = 0; lane < kQuad; ++lane)
        weights[quad][lane] = static_cast<float>(sums[quad * kQuad + lane] * scale);
    }
  }

  template <Direction kDirection>
  void pass_on(size_t layer, const Quad* boost) {
    constexpr bool kForwards = kDirection == Direction::forwards;
    const double scale = layer == (kForwards ? 0 : diagram_.layers() - 1) ? 1 : scale_;
    double* const sums = kForwards ? before_.data() : after_.data();
    const size_t target = kForwards ? layer + 1 : layer;
    std::fill(sums + node_starts_[target], sums + node_starts_[target + 1], 0);
    const auto* const by_kind = reinterpret_cast<const float*>(boost);
    double total = kTiny;
    for (const WeightedArc& arc : arcs_of(layer)) {
      const double weight = sums[kForwards ? arc.from : arc.to] * (scale * arc.weight * by_kind[arc.kind]);
      sums[kForwards ? arc.to : arc.from] += weight;
      total += weight;
    }
    scale_ = 1 / total;
  }

 private:
  static constexpr double kTiny = 1e-200;

  struct WeightedArc {
    uint32_t from;  // among all the nodes that are left
    uint32_t to;
    uint32_t kind;
    float weight;
  };
  std::span<const WeightedArc> arcs_of(size_t layer) const {
    return {arcs_.data() + arc_starts_[layer], arcs_.data() + arc_starts_[layer + 1]};
  }

  const Diagram& diagram_;
  std::vector<const double*> multipliers_;  // by layer
  std::vector<double> best_;                // by node of the diagram: its best way on
  std::vector<WeightedArc> arcs_;
  std::vector<uint32_t> arc_starts_;
  std::vector<uint32_t> node_starts_;
  // By node that is left: the weight of the ways to it, and on from it, in any scale that suits its layer.
  std::vector<double> before_;
  std::vector<double> after_;
  double scale_ = 1;  // brings the sum of the latest layer to 1
};

}  // namespace levelmill::cards
