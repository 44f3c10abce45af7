#include "games/cards/solver/strips/diffusion.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "games/cards/solver/strips/smoothed_factor.h"

namespace levelmill::cards {
namespace {

// A kind with a smaller share than 2 to this power counts as having none.
constexpr int kLeastLogShare = -16;
constexpr size_t kMostQuads = kMaxSymbols / kQuad + 1;

// A party has a multiplier for each kind at one step. It is a factor's layer or, where there are counters,
// the step's last party: that has whatever part of minus the price no factor has, and a counter's multiplier
// acts on it.
struct Party {
  static constexpr uint32_t kNoFactor = UINT32_MAX;
  uint32_t factor = kNoFactor;
  uint32_t layer = 0;
};

class Diffusion {
 public:
  Diffusion(Decomposition& decomposition, const Counters& counters)
      : decomposition_(decomposition),
        counters_(counters),
        steps_(decomposition.domains.size()),
        kinds_(decomposition.factors.front().diagram.kinds),
        quads_((kinds_ + kQuad - 1) / kQuad),
        priced_(!counters.tracked.empty()) {
    std::vector<std::vector<Party>> by_step(steps_);
    for (uint32_t factor = 0; factor < decomposition.factors.size(); ++factor) {
      const Diagram& diagram = decomposition.factors[factor].diagram;
      factors_.emplace_back(diagram);
      for (uint32_t layer = 0; layer < diagram.layers(); ++layer)
        by_step[diagram.scope[layer]].push_back({factor, layer});
    }
    for (const std::vector<Party>& parties : by_step) {
      parties_.insert(parties_.end(), parties.begin(), parties.end());
      if (priced_) parties_.emplace_back();
      party_starts_.push_back(parties_.size());
    }
    values_.resize(parties_.size() * kinds_ + counters.tracked.size());
    for (size_t party = 0; party < parties_.size(); ++party) {
      const auto [factor, layer] = parties_[party];
      if (factor == Party::kNoFactor) continue;
      factors_[factor].add_multipliers(&multiplier(party, 0));
      for (size_t kind = 0; kind < kinds_; ++kind)
        multiplier(party, kind) = in_points(decomposition.factors[factor].multipliers[layer * kinds_ + kind]);
    }
    for (size_t c = 0; c < counters.tracked.size(); ++c) price(c) = in_points(decomposition.multipliers[c]);
    drift_.resize(parties_.size() * quads_);
    levels_.resize(priced_ ? steps_ * quads_ : 0);
  }

  // The best multipliers move almost in a straight line as the temperature falls. So each temperature starts
  // where that line leads, and so does the last guess, for a temperature of 0.
  uint64_t run(const Schedule& schedule, Budget& budget) {
    constexpr double kAhead = 0.5;
    constexpr double kLast = 0.7;  // a straight line would give 1
    std::vector<double> warmer;
    temperature_ = schedule.first_temperature;
    bool going = find_bound(budget);
    for (int stage = 1; stage <= schedule.temperatures && going; ++stage, temperature_ /= 2) {
      going = settle(schedule.most_sweeps, budget);
      const bool last = stage == schedule.temperatures || !going;
      if (last) find_bound(budget);
      std::vector<double> settled = values_;
      for (size_t i = 0; i < warmer.size(); ++i)
        values_[i] += (settled[i] - warmer[i]) * (last ? kLast : kAhead);
      raise_prices({});
      warmer = std::move(settled);
      going = find_bound(budget) && going;
    }
    std::ranges::copy(best_values_, values_.begin());
    write_multipliers();
    return sweeps_;
  }

 private:
  double& multiplier(size_t party, size_t kind) { return values_[party * kinds_ + kind]; }
  double& price(size_t counter) { return values_[parties_.size() * kinds_ + counter]; }
  size_t last_party(size_t step) const { return party_starts_[step + 1] - 1; }

  double most_held(size_t step) {
    double most = -HUGE_VAL;
    for (KindSet left = decomposition_.domains[step]; left != 0; left &= left - 1)
      most = std::max(most, multiplier(last_party(step), std::countr_zero(left)));
    return most;
  }

  // Keeps the multipliers if their bound is the lowest yet. Says whether to go on.
  bool find_bound(Budget& budget) {
    constexpr double kRounding = 0.05;
    double bound = static_cast<double>(decomposition_.constant.count);
    for (size_t c = 0; c < counters_.tracked.size(); ++c)
      bound += price(c) * static_cast<double>(counters_.tracked[c].limit);
    for (size_t step = 0; step < steps_ && priced_; ++step) bound += most_held(step);
    for (SmoothedFactor& factor : factors_) bound += factor.find_best();
    if (best_values_.empty() || bound < lowest_) {
      lowest_ = bound;
      best_values_ = values_;
    }
    return budget.spend(2 * decomposition_.arcs()) &&
           bound + kRounding >= static_cast<double>(decomposition_.floor.count);
  }

  // After find_bound(). Gives the work of a sweep.
  uint64_t weigh() {
    constexpr uint64_t kWorkAQuad = 8;
    uint64_t work = parties_.size() * (1 + quads_) * kWorkAQuad;
    for (SmoothedFactor& factor : factors_) work += 2 * factor.weigh(temperature_);
    std::ranges::fill(levels_, quad_of(-1e30F));
    for (size_t step = 0; step < steps_ && priced_; ++step) {
      const double most = most_held(step);
      for (KindSet left = decomposition_.domains[step]; left != 0; left &= left - 1) {
        const int kind = std::countr_zero(left);
        levels_[step * quads_ + kind / kQuad][kind % kQuad] =
            static_cast<float>((multiplier(last_party(step), kind) - most) / temperature_);
      }
    }
    boost_.assign(drift_.size(), quad_of(1));
    most_drift_ = Quad{};
    return work;
  }

  void add_drift() {
    for (size_t party = 0; party < parties_.size(); ++party) {
      for (size_t kind = 0; kind < kinds_; ++kind)
        multiplier(party, kind) += drift_[party * quads_ + kind / kQuad][kind % kQuad] * temperature_;
    }
    std::ranges::fill(drift_, Quad{});
  }

  // Sweeps at one temperature. Says whether to go on.
  bool settle(int most_sweeps, Budget& budget) {
    constexpr float kMostDrift = 16;
    constexpr float kSettled = 0.003;
    uint64_t work = weigh();
    bool going = true;
    for (int sweep = 0; sweep < most_sweeps && going; ++sweep) {
      if (largest(most_drift_) > kMostDrift) {
        add_drift();
        if (!find_bound(budget)) return false;
        work = weigh();
      }
      moved_ = Quad{};
      quads_ == 1 ? sweep_once<1>() : quads_ == 2 ? sweep_once<2>() : sweep_once<0>();
      ++sweeps_;
      going = budget.spend(work);
      if (sum_of(moved_) < kSettled * static_cast<float>(steps_)) break;
    }
    add_drift();
    return going;
  }

  // kQuads is the number of quads that hold the kinds, or 0 for any.
  template <size_t kQuads>
  void sweep_once() {
    for (size_t step = 0; step < steps_; ++step) agree<kQuads, Direction::forwards>(step);
    if (priced_) meet_limits();
    for (size_t step = steps_; step-- > 0;) agree<kQuads, Direction::backwards>(step);
    if (priced_) meet_limits();
  }

  // By kind: log2 of the share that the step's last party gives it, with 0 for the largest.
  void held_logs(size_t step, std::span<Quad> logs) const {
    Quad most = quad_of(-HUGE_VALF);
    for (size_t quad = 0; quad < logs.size(); ++quad)
      most =
          larger(most, logs[quad] = levels_[step * quads_ + quad] + drift_[last_party(step) * quads_ + quad]);
    for (Quad& log : logs) log = larger(log - largest(most), quad_of(kLeastLogShare));
  }

  void factor_logs(size_t party, std::span<Quad> logs) const {
    factors_[parties_[party].factor].find_weights(parties_[party].layer, logs);
    Quad most = quad_of(1e-30F);
    for (size_t quad = 0; quad < logs.size(); ++quad)
      most = larger(most, logs[quad] *= boost_[party * quads_ + quad]);
    const float scale = 1 / largest(most);
    for (Quad& log : logs) log = rough_log2(larger(log * scale, quad_of(1.0F / (1 << -kLeastLogShare))));
  }

  // Moves every party at the step to the geometric mean of their shares, and a little past it.
  template <size_t kQuads, Direction kDirection>
  void agree(size_t step) {
    constexpr float kOverRelaxation = 1.1;
    constexpr float kMostBoost = 60;
    const size_t quads = kQuads != 0 ? kQuads : quads_;
    const size_t first = party_starts_[step];
    const size_t parties = party_starts_[step + 1] - first;
    const size_t factors = parties - (priced_ ? 1 : 0);
    if (parties > 1 && !std::has_single_bit(decomposition_.domains[step])) {
      if (logs_.size() < parties * quads) logs_.resize(parties * quads);
      for (size_t i = 0; i < factors; ++i) factor_logs(first + i, {&logs_[i * quads], quads});
      if (priced_) held_logs(step, {&logs_[factors * quads], quads});
      for (size_t quad = 0; quad < quads; ++quad) {
        Quad mean{};
        Quad top = quad_of(kLeastLogShare);
        for (size_t i = 0; i < parties; ++i) {
          mean += logs_[i * quads + quad];
          top = larger(top, logs_[i * quads + quad]);
        }
        mean *= 1 / static_cast<float>(parties);
        Quad squares{};
        for (size_t i = 0; i < parties; ++i) {
          const Quad change = (mean - logs_[i * quads + quad]) * kOverRelaxation;
          const Quad drift = drift_[(first + i) * quads + quad] += change;
          squares += change * change;
          most_drift_ = larger(most_drift_, drift);
          boost_[(first + i) * quads + quad] =
              rough_exp2(-larger(-larger(drift, quad_of(-kMostBoost)), quad_of(-kMostBoost)));
        }
        moved_ += squares * rough_exp2(top);
      }
    }
    for (size_t party = first; party < first + factors; ++party)
      factors_[parties_[party].factor].pass_on<kDirection>(parties_[party].layer, &boost_[party * quads]);
  }

  // A Newton step for each counter's multiplier, on the shares that the last parties give.
  void meet_limits() {
    constexpr double kStep = 2.5;    // over 1, since the factors take most of each change
    constexpr double kMostRise = 2;  // in temperatures
    std::array<Quad, kMostQuads> mean{};
    std::array<Quad, kMostQuads> variance{};
    std::array<Quad, kMostQuads> shares;
    for (size_t step = 0; step < steps_; ++step) {
      held_logs(step, std::span(shares).first(quads_));
      Quad total{};
      for (size_t quad = 0; quad < quads_; ++quad) total += shares[quad] = rough_exp2(shares[quad]);
      for (size_t quad = 0; quad < quads_; ++quad) {
        const Quad share = shares[quad] / sum_of(total);
        mean[quad] += share;
        variance[quad] += share * (1 - share);
      }
    }
    std::array<double, kMaxCounters> rises{};
    for (size_t c = 0; c < counters_.tracked.size(); ++c) {
      const Counter& counter = counters_.tracked[c];
      double excess = -static_cast<double>(counter.limit);
      double curvature = 0.1;
      for (size_t kind = 0; kind < kinds_; ++kind) {
        const double weight = counter.weight[kind];
        excess += mean[kind / kQuad][kind % kQuad] * weight;
        curvature += variance[kind / kQuad][kind % kQuad] * weight * weight;
      }
      const double most = kMostRise / counter.heaviest;
      rises[c] = std::clamp(kStep * excess / curvature, -most, most) * temperature_;
    }
    raise_prices(rises);
  }

  // By at least so much, and to 0 where a multiplier may not be negative.
  void raise_prices(const std::array<double, kMaxCounters>& rises) {
    std::array<double, kMaxSymbols> by_kind{};
    for (size_t c = 0; c < counters_.tracked.size(); ++c) {
      const Counter& counter = counters_.tracked[c];
      const double rise = counter.exact ? rises[c] : std::max(rises[c], -price(c));
      price(c) += rise;
      for (size_t kind = 0; kind < kinds_; ++kind) by_kind[kind] += rise * counter.weight[kind];
    }
    std::array<Quad, kMostQuads> falls{};
    for (size_t kind = 0; kind < kinds_; ++kind)
      falls[kind / kQuad][kind % kQuad] = static_cast<float>(by_kind[kind] / temperature_);
    for (size_t step = 0; step < steps_ && priced_; ++step) {
      for (size_t kind = 0; kind < kinds_; ++kind) multiplier(last_party(step), kind) -= by_kind[kind];
      for (size_t quad = 0; quad < quads_; ++quad) levels_[step * quads_ + quad] -= falls[quad];
    }
  }

  // Rounds them, and shares out what the last parties hold. The first factor of a step takes what is left of
  // minus the price, so the sum is exact. The clamps keep every sum of multipliers within kFar / 2.
  void write_multipliers() {
    const auto rounded = [](double points, int64_t most) {
      const auto limit = static_cast<double>(most);
      // In this order even a NaN ends within the limits.
      return BoundUnits{static_cast<int64_t>(std::max(-limit, std::min(limit, points * kStripScale.up)))};
    };
    const int64_t most = kFar.count / 8 / std::ssize(parties_);
    for (size_t c = 0; c < counters_.tracked.size(); ++c) {
      const Counter& counter = counters_.tracked[c];
      const BoundUnits chosen =
          rounded(price(c), most / static_cast<int64_t>(kMaxCounters) / counter.heaviest);
      decomposition_.multipliers[c] = counter.exact ? chosen : std::max(chosen, BoundUnits{});
    }
    for (size_t kind = 0; kind < kinds_; ++kind) {
      const auto written = [&](size_t party) -> BoundUnits& {
        return decomposition_.factors[parties_[party].factor]
            .multipliers[parties_[party].layer * kinds_ + kind];
      };
      const BoundUnits card_price = counters_.price(kind, decomposition_.multipliers);
      for (size_t step = 0; step < steps_; ++step) {
        const size_t first = party_starts_[step];
        const size_t end = party_starts_[step + 1] - (priced_ ? 1 : 0);
        const double share = priced_ ? multiplier(end, kind) / static_cast<double>(end - first) : 0;
        BoundUnits rest = -card_price;
        for (size_t party = first + 1; party < end; ++party)
          rest -= written(party) = rounded(multiplier(party, kind) + share, most);
        written(first) = rest;
      }
    }
  }

  Decomposition& decomposition_;
  const Counters& counters_;
  size_t steps_;
  size_t kinds_;
  size_t quads_;
  bool priced_;
  std::vector<SmoothedFactor> factors_;
  std::vector<Party> parties_;
  std::vector<size_t> party_starts_{0};  // by step

  std::vector<double> values_;  // in points: the multipliers by party and kind, then the counters'
  std::vector<double> best_values_;
  double lowest_ = 0;  // their bound
  double temperature_ = 1;
  uint64_t sweeps_ = 0;

  // Since weigh(), by party and kind.
  std::vector<Quad> drift_;  // in temperatures: a change that `values_` does not hold yet
  std::vector<Quad> boost_;  // 2^drift
  std::vector<Quad>
      levels_;  // by step and kind, in temperatures: the last party's multipliers before their drift
  Quad most_drift_{};
  Quad moved_{};  // in this sweep
  std::vector<Quad> logs_;
};

}  // namespace

uint64_t diffuse(Decomposition& decomposition, const Counters& counters, const Schedule& schedule,
                 Budget& budget) {
  return decomposition.refuted ? 0 : Diffusion(decomposition, counters).run(schedule, budget);
}

}  // namespace levelmill::cards
