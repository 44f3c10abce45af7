#include "games/cards/solver/strips/diffusion.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "games/cards/solver/strips/smoothed_factor.h"

namespace levelmill::cards {
namespace {

class Diffusion {
 public:
  Diffusion(Decomposition& decomposition, const Counters& counters)
      : decomposition_(decomposition),
        counters_(counters),
        kinds_(decomposition.factors.front().diagram.kinds),
        factors_(decomposition.factors.begin(), decomposition.factors.end()),
        layers_at_(decomposition.domains.size()),
        held_(counters.tracked.empty() ? 0 : layers_at_.size() * kinds_) {
    for (size_t factor = 0; factor < factors_.size(); ++factor) {
      const std::vector<Step>& scope = decomposition.factors[factor].diagram.scope;
      for (size_t layer = 0; layer < scope.size(); ++layer)
        layers_at_[scope[layer]].push_back({factor, layer});
      layers_ += scope.size();
    }
    for (size_t c = 0; c < counters.tracked.size(); ++c) prices_[c] = in_points(decomposition.multipliers[c]);
  }

  uint64_t run(const Schedule& schedule, Budget& budget) {
    constexpr float kMostDrift = 20;
    constexpr double kSettled = 0.003;
    uint64_t sweeps = 0;
    temperature_ = schedule.first_temperature;
    bool going = weigh(budget);
    for (int stage = 0; stage < schedule.temperatures && going; ++stage) {
      for (int sweep = 0; sweep < schedule.most_sweeps && going; ++sweep, ++sweeps) {
        moved_ = 0;
        for (size_t step = 0; step < layers_at_.size(); ++step) agree(step, Direction::forwards);
        meet_limits();
        for (size_t step = layers_at_.size(); step-- > 0;) agree(step, Direction::backwards);
        meet_limits();
        going = budget.spend(work_a_sweep_);
        if (moved_ < kSettled * static_cast<double>(layers_at_.size())) break;
        if (going && most_drift_ > kMostDrift) going = weigh(budget);
      }
      temperature_ /= 2;
      going = weigh(budget, stage + 1 < schedule.temperatures) && going;
    }
    return sweeps;
  }

 private:
  struct FactorLayer {
    size_t factor;
    size_t layer;
  };

  std::span<double> held_at(size_t step) { return std::span(held_).subspan(step * kinds_, kinds_); }

  double most_held(size_t step) {
    double most = -HUGE_VAL;
    for (KindSet left = decomposition_.domains[step]; left != 0; left &= left - 1)
      most = std::max(most, held_at(step)[std::countr_zero(left)]);
    return most;
  }

  // Finds the bound, keeps the multipliers if it is the lowest yet, and weighs the arcs for the temperature.
  // Says whether to go on.
  bool weigh(Budget& budget, bool for_sweeps = true) {
    constexpr uint64_t kWorkALayer = 12;
    double bound = static_cast<double>(decomposition_.constant.count);
    for (size_t c = 0; c < counters_.tracked.size(); ++c)
      bound += prices_[c] * static_cast<double>(counters_.tracked[c].limit);
    for (size_t step = 0; step < layers_at_.size() && !held_.empty(); ++step) bound += most_held(step);
    for (SmoothedFactor& factor : factors_) bound += factor.find_best();
    if (bound < lowest_) {
      lowest_ = bound;
      write_multipliers();
    }
    if (!budget.spend(2 * decomposition_.arcs()) || !for_sweeps) return false;
    if (bound + 0.05 < static_cast<double>(decomposition_.floor.count)) return false;
    work_a_sweep_ = layers_ * (kWorkALayer + 4 * kinds_);
    for (SmoothedFactor& factor : factors_) work_a_sweep_ += 2 * factor.weigh(temperature_);
    most_drift_ = 0;
    return true;
  }

  // Gives every factor at the step the geometric mean of their shares.
  void agree(size_t step, Direction direction) {
    constexpr float kOverRelaxation = 1.4;
    const std::span<const FactorLayer> layers = layers_at_[step];
    const KindSet domain = decomposition_.domains[step];
    const size_t parties = layers.size() + (held_.empty() ? 0 : 1);
    if (parties > 1 && !std::has_single_bit(domain)) {
      logs_.resize(parties * kinds_);
      const auto logs_of = [&](size_t party) { return std::span(logs_).subspan(party * kinds_, kinds_); };
      for (size_t i = 0; i < layers.size(); ++i)
        factors_[layers[i].factor].log_shares(layers[i].layer, domain, logs_of(i));
      const double most = held_.empty() ? 0 : most_held(step);
      for (KindSet left = domain; left != 0; left &= left - 1) {
        const int kind = std::countr_zero(left);
        if (!held_.empty())
          logs_of(layers.size())[kind] =
              std::max(kLeastLogShare, static_cast<float>((held_at(step)[kind] - most) / temperature_));
        float mean = 0;
        for (size_t party = 0; party < parties; ++party) mean += logs_of(party)[kind];
        mean /= static_cast<float>(parties);
        float squares = 0;
        float top = kLeastLogShare;
        for (size_t party = 0; party < parties; ++party) {
          const float change = (mean - logs_of(party)[kind]) * kOverRelaxation;
          squares += change * change;
          top = std::max(top, logs_of(party)[kind]);
          if (party == layers.size()) {
            held_at(step)[kind] += change * temperature_;
          } else {
            const float drift = factors_[layers[party].factor].shift(layers[party].layer, kind, change);
            most_drift_ = std::max(most_drift_, std::abs(drift));
          }
        }
        moved_ += squares * rough_exp2(top);
      }
    }
    for (const FactorLayer& at : layers) factors_[at.factor].pass_on(at.layer, direction);
  }

  // A damped Newton step for each counter's multiplier, on the shares that `held_` gives.
  void meet_limits() {
    constexpr double kDamping = 1.0;
    if (held_.empty()) return;
    std::array<double, kMaxSymbols> mean{};
    std::array<double, kMaxSymbols> variance{};
    for (size_t step = 0; step < layers_at_.size(); ++step) {
      std::array<float, kMaxSymbols> shares;
      const KindSet domain = decomposition_.domains[step];
      const double most = most_held(step);
      float total = 0;
      for (KindSet left = domain; left != 0; left &= left - 1) {
        const int kind = std::countr_zero(left);
        total += shares[kind] = rough_exp2(
            std::max(kLeastLogShare, static_cast<float>((held_at(step)[kind] - most) / temperature_)));
      }
      for (KindSet left = domain; left != 0; left &= left - 1) {
        const int kind = std::countr_zero(left);
        const double share = shares[kind] / total;
        mean[kind] += share;
        variance[kind] += share * (1 - share);
      }
    }
    std::array<double, kMaxSymbols> rises{};
    for (size_t c = 0; c < counters_.tracked.size(); ++c) {
      const Counter& counter = counters_.tracked[c];
      double excess = -static_cast<double>(counter.limit);
      double curvature = 0.1;
      for (size_t kind = 0; kind < kinds_; ++kind) {
        excess += mean[kind] * counter.weight[kind];
        curvature += variance[kind] * counter.weight[kind] * counter.weight[kind];
      }
      const double most = 2.0 / counter.heaviest;
      double rise = std::clamp(kDamping * excess / curvature, -most, most) * temperature_;
      if (!counter.exact) rise = std::max(rise, -prices_[c]);
      prices_[c] += rise;
      for (size_t kind = 0; kind < kinds_; ++kind) rises[kind] += rise * counter.weight[kind];
    }
    for (size_t i = 0; i < held_.size(); ++i) held_[i] -= rises[i % kinds_];
  }

  // Rounds them, and shares out what is held and what rounding left, so that their sums are exact. The clamps
  // keep every sum of multipliers within kFar / 2.
  void write_multipliers() {
    const auto rounded = [](double points, int64_t most) {
      const auto limit = static_cast<double>(most);
      // In this order even a NaN ends within the limits.
      return BoundUnits{static_cast<int64_t>(std::max(-limit, std::min(limit, points * kStripScale.up)))};
    };
    const int64_t most = kFar.count / 8 / static_cast<int64_t>(layers_);
    for (size_t c = 0; c < counters_.tracked.size(); ++c) {
      const Counter& counter = counters_.tracked[c];
      const BoundUnits multiplier = rounded(prices_[c], most / kMaxCounters / counter.heaviest);
      decomposition_.multipliers[c] = counter.exact ? multiplier : std::max(multiplier, BoundUnits{});
    }
    for (Kind kind = 0; kind < kinds_; ++kind) {
      const BoundUnits price = counters_.price(kind, decomposition_.multipliers);
      for (size_t step = 0; step < layers_at_.size(); ++step) {
        const std::span<const FactorLayer> layers = layers_at_[step];
        const auto multiplier = [&](FactorLayer at) -> BoundUnits& {
          return decomposition_.factors[at.factor].multipliers[at.layer * kinds_ + kind];
        };
        const double share = held_.empty() ? 0 : held_at(step)[kind] / static_cast<double>(layers.size());
        BoundUnits rest = -price;
        for (const FactorLayer& at : layers.subspan(1))
          rest -= multiplier(at) = rounded(factors_[at.factor].multiplier(at.layer, kind) + share, most);
        multiplier(layers.front()) = rest;
      }
    }
  }

  Decomposition& decomposition_;
  const Counters& counters_;
  size_t kinds_;
  std::vector<SmoothedFactor> factors_;
  std::vector<std::vector<FactorLayer>> layers_at_;  // by step
  size_t layers_ = 0;                                // of all factors
  // Where there are counters, by step and kind, in points: the part of minus the price that no factor has. It
  // is one more party to agree with, and the one that a counter's multiplier acts on.
  std::vector<double> held_;
  std::array<double, kMaxCounters> prices_{};  // the counters' multipliers, in points

  double temperature_ = 1;
  double lowest_ = HUGE_VAL;
  double moved_ = 0;  // in this sweep
  float most_drift_ = 0;
  uint64_t work_a_sweep_ = 0;
  std::vector<float> logs_;  // by party and kind
};

}  // namespace

uint64_t diffuse(Decomposition& decomposition, const Counters& counters, const Schedule& schedule,
                 Budget& budget) {
  return decomposition.refuted ? 0 : Diffusion(decomposition, counters).run(schedule, budget);
}

}  // namespace levelmill::cards
