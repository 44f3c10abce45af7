// A factor at a temperature: sums over its paths in place of the best one. No proof rests on these numbers.
#pragma once

#include <algorithm>
#include <bit>
#include <vector>

#include "games/cards/solver/strips/factor.h"

namespace levelmill::cards {

// The library's exp2 and log2 may differ between processors, and the work that a level takes must not. These
// are good to about one part in 5,000.

// For x from -126 to 127.
inline float rough_exp2(float x) {
  const int whole = static_cast<int>(x + 127);
  const float part = x + 127 - static_cast<float>(whole);
  return std::bit_cast<float>(whole << 23) *
         (1 + part * (0.69583354F + part * (0.22606716F + part * 0.0780993F)));
}

// For a normal x above 0.
inline float rough_log2(float x) {
  const auto bits = std::bit_cast<int32_t>(x);
  const float part = std::bit_cast<float>((bits & 0x7FFFFF) | 0x3F800000) - 1;
  return static_cast<float>((bits >> 23) - 127) +
         part * (1.4380676F + part * (-0.6747666F + part * (0.3170001F - part * 0.0803011F)));
}

inline double in_points(BoundUnits units) { return static_cast<double>(units.count) / kStripScale.up; }

// A kind with a smaller share than 2 to this power counts as having none.
inline constexpr float kLeastLogShare = -20;

enum class Direction : bool { forwards, backwards };

class SmoothedFactor {
 public:
  explicit SmoothedFactor(const Factor& factor);

  // The worth of its best path, with its multipliers.
  double find_best();
  // After find_best(): weighs the arcs, leaves out those whose paths weigh next to nothing, and gets ready
  // for a sweep forwards. Gives the arcs that are left.
  size_t weigh(double temperature);
  // In points, as of find_best().
  double multiplier(size_t layer, int kind) const { return multipliers_[layer * kinds_ + kind]; }

  // A sweep calls these for each layer in turn.

  // By kind of the domain: log2 of the weight of its paths, with 0 for the most.
  void log_shares(size_t layer, KindSet domain, std::span<float> logs) const;
  // Adds `change` temperatures to a multiplier, and gives its whole change since weigh().
  float shift(size_t layer, int kind, float change) {
    constexpr float kMostDrift = 100;
    const size_t slot = layer * kinds_ + kind;
    drift_[slot] += change;
    boost_[slot] = rough_exp2(std::clamp(drift_[slot], -kMostDrift, kMostDrift));
    return drift_[slot];
  }
  void pass_on(size_t layer, Direction direction);

 private:
  struct WeightedArc {
    uint32_t from;  // among all the nodes that are left
    uint32_t to;
    float weight;
  };
  std::span<const WeightedArc> arcs_of(size_t slot) const {
    return {arcs_.data() + arc_starts_[slot], arcs_.data() + arc_starts_[slot + 1]};
  }

  const Diagram& diagram_;
  size_t kinds_;
  double temperature_ = 0;
  // By layer and kind.
  std::vector<double> multipliers_;
  std::vector<float> drift_;
  std::vector<float> boost_;  // 2^drift

  std::vector<double> best_;  // by node of the diagram: its best way on
  std::vector<WeightedArc> arcs_;
  std::vector<uint32_t> arc_starts_;
  std::vector<uint32_t> node_starts_;
  // By node that is left: the weight of the ways to it, and on from it, in any scale that suits its layer.
  std::vector<double> before_;
  std::vector<double> after_;
  double scale_ = 1;  // brings the sum of the latest layer to 1
};

}  // namespace levelmill::cards
