#include "games/cards/solver/strips/strips.h"

#include <algorithm>

#include "games/cards/solver/strips/coarsen.h"
#include "games/cards/solver/strips/compile.h"
#include "games/cards/solver/strips/diffusion.h"
#include "games/cards/solver/strips/strip_cursor.h"
#include "games/cards/solver/sweep.h"

namespace levelmill::cards {
namespace {

// The largest reward in the rules or, where there is none, the smallest penalty. A large penalty mostly
// stands for a ban, and says nothing of how good layouts differ.
Points typical_points(const Problem& problem) {
  int64_t reward = 0;
  int64_t penalty = kMaxPoints;
  const auto see = [&](int64_t points) {
    reward = std::max(reward, points);
    if (points < 0) penalty = std::min(penalty, -points);
  };
  for (const Scoring& scoring : problem.scorings) {
    see(scoring.base);
    see(scoring.likes_unhappy);
    std::ranges::for_each(scoring.likes, see);
    std::ranges::for_each(scoring.each, see, &Each::points);
    std::ranges::for_each(scoring.whens, see, &When::points);
  }
  for (const Ground& ground : problem.grounds) std::ranges::for_each(ground.add, see);
  return {reward > 0 ? reward : penalty};
}

// A decomposition whose strips are as wide as `dropped_bits` of their numbers make them.
struct Strips {
  Decomposition parts;
  int dropped_bits = -1;  // -1 before the terms are merged into strips

  // What is known of making them twice as wide.
  uint64_t growth = 1;  // the last time, in arcs
  uint64_t too_few_arcs = 0;
  bool out_of_memory = false;

  // A guess. Twice the width squares the number of states.
  uint64_t next_arcs() const {
    constexpr uint64_t kLeastGrowth = 8;
    return std::max(too_few_arcs, parts.arcs() * std::clamp<uint64_t>(growth * growth, kLeastGrowth, 64));
  }
};

class StripRelaxation final : public Relaxation {
 public:
  StripRelaxation(const Problem& problem, const Counters& counters)
      : order_(problem),
        counters_(counters),
        typical_(typical_points(problem)),
        variables_{problem, counters, order_.free_cells, typical_ * 4} {}

  bool prepare(Budget& budget) {
    constexpr uint64_t kArcsAStep = 4096;
    std::optional<Decomposition> terms = compile_factors(variables_.problem, counters_, order_, budget);
    if (!terms) return false;
    first_.parts = std::move(*terms);
    const uint64_t arcs = kArcsAStep * order_.free_cells.size();
    const uint64_t memory = budget.limits().memory_bytes / 2;
    if (!widen(first_, arcs, budget)) {
      coarsen(
          first_.parts, counters_, [](const Factor& factor) { return factor.centre; }, arcs, memory, budget);
      tune(first_, budget);
    }
    at_most_ = bound_of(first_.parts);
    return true;
  }

  Pricing pricing() const override {
    return {kStripScale, (widest_ ? *widest_ : first_).parts.multipliers, at_most_};
  }
  Points typical_gap() const override { return variables_.typical_gap; }
  uint64_t entries() const override { return (widest_ ? *widest_ : first_).parts.arcs(); }
  uint64_t sweeps() const override { return sweeps_; }

  Outcome sweep(const Pass& pass, Budget& budget) override {
    return sweep_product(best_strips(pass.threshold).parts, pass, SIZE_MAX, budget);
  }

  Outcome search(const Pass& pass, Budget& budget) override {
    const Decomposition& parts = first_.parts;
    if (parts.refuted) return {};
    return Search(variables_, pass, StripCursor(parts, counters_, variables_.problem.kinds()), budget).run();
  }

  std::optional<uint64_t> tightening_work(Points floor) const override {
    constexpr uint64_t kWorkAnArc = 16;
    const Strips& strips = best_strips(floor);
    if (strips.dropped_bits + 1 >= order_.strip_bits || strips.out_of_memory) return std::nullopt;
    return strips.next_arcs() * kWorkAnArc;
  }

  void tighten(Points floor, Budget& budget) override {
    if (&best_strips(floor) == &first_) widest_ = first_;
    widest_->parts.floor = floor;
    widen(*widest_, widest_->next_arcs() * 4, budget);
    at_most_ = std::min(at_most_, bound_of(widest_->parts));
  }

  // A beam search: the product, cut down to its most promising nodes, then a sweep of what is left.
  std::optional<Found> improve(const std::optional<Found>& best, uint64_t work, Budget& budget) override {
    constexpr uint64_t kWorkANode = 96;
    const Pass pass{.threshold = best ? Points{best->score + 1} : -Points{variables_.problem.magnitude},
                    .memory_bytes = budget.limits().memory_bytes / 2,
                    .last_work = budget.spent() + 4 * work};
    const uint64_t steps = order_.free_cells.size();
    const uint64_t kinds = variables_.problem.kinds();
    const uint64_t width = std::min(work / kWorkANode / kinds, pass.memory_bytes / 8 / sizeof(Arc)) / steps;
    return sweep_product(best_strips(pass.threshold).parts, pass, std::max<uint64_t>(width, 16), budget).best;
  }

 private:
  const Strips& best_strips(Points threshold) const {
    return widest_ && widest_->parts.floor <= threshold ? *widest_ : first_;
  }

  // A layout scores under the floor, or else at most the bound.
  Points bound_of(const Decomposition& parts) const {
    const Points under_floor = std::max(kAnyScore, parts.floor - Points{1});
    return parts.refuted ? under_floor
                         : std::max(under_floor, kStripScale.points_below(parts.bound(counters_)));
  }

  // Wider strips start from good multipliers, and so from a lower temperature. Both end at the same one.
  void tune(Strips& strips, Budget& budget) {
    constexpr int kSweeps = 4;
    const auto typical = static_cast<double>(typical_.count);
    const Schedule schedule =
        sweeps_ == 0 ? Schedule{typical / 4, 8, kSweeps} : Schedule{typical / 16, 6, kSweeps};
    sweeps_ += 1 + diffuse(strips.parts, counters_, schedule, budget);
  }

  // Merges neighbouring strips two by two, and says whether all had room.
  bool widen(Strips& strips, uint64_t max_arcs, Budget& budget) {
    const auto strip_of = [bits = strips.dropped_bits + 1](const Factor& factor) {
      return factor.strip >> bits;
    };
    const uint64_t arcs = strips.parts.arcs();
    const End end =
        coarsen(strips.parts, counters_, strip_of, max_arcs, budget.limits().memory_bytes / 2, budget);
    strips.out_of_memory = end == End::memory || (end != End::done && max_arcs > INT32_MAX);
    if (end != End::done) {
      strips.too_few_arcs = max_arcs;
      return false;
    }
    ++strips.dropped_bits;
    strips.too_few_arcs = 0;
    strips.growth = strips.parts.arcs() / (arcs + 1) + 1;
    tune(strips, budget);
    return true;
  }

  Outcome sweep_product(const Decomposition& parts, const Pass& pass, size_t max_width,
                        Budget& budget) const {
    if (parts.refuted) return {};
    std::vector<Operand> operands = operands_of(parts, variables_.problem.kinds());
    // As Decomposition::bound(), from the best paths that the operands have found.
    BoundUnits bound = in_units(parts.constant) + counters_.price_of_limits(parts.multipliers);
    for (size_t i = 0; i < parts.factors.size(); ++i)
      bound += parts.factors[i].diagram.constant + operands[i].best();
    const BoundUnits gap = gap_between(bound, pass.threshold);
    if (gap < BoundUnits{}) return {};
    std::vector<const Factor*> factors;
    factors.reserve(parts.factors.size());
    for (const Factor& factor : parts.factors) factors.push_back(&factor);
    Merger whole =
        merge_factors(factors, operands, counters_,
                      {parts.domains, gap, pass.memory_bytes, UINT64_MAX, pass.last_work, max_width}, budget);
    if (!whole.factor) return {.end = whole.end, .nodes = whole.nodes};
    whole.factor->diagram.constant += in_units(parts.constant);
    const Trellis trellis =
        to_trellis(whole.factor->diagram, variables_.problem.magnitude, pass.memory_bytes / 2, budget);
    whole.factor.reset();
    // Wider strips would not shorten the sweep of a whole trellis, whose own bounds see all the rules.
    Pass rest = pass;
    if (max_width == SIZE_MAX) rest.last_work = UINT64_MAX;
    Outcome outcome = sweep_trellis(
        variables_, rest, trellis, {kStripScale, parts.multipliers, kStripScale.points_below(bound)}, budget);
    outcome.nodes = whole.nodes;
    return outcome;
  }

  StripOrder order_;
  const Counters& counters_;
  Points typical_;
  Variables variables_;
  Strips first_;                  // with no floor
  std::optional<Strips> widest_;  // with one
  Points at_most_;
  uint64_t sweeps_ = 0;
};

}  // namespace

std::unique_ptr<Relaxation> relax_by_strips(const Problem& problem, const Counters& counters,
                                            Budget& budget) {
  auto strips = std::make_unique<StripRelaxation>(problem, counters);
  return strips->prepare(budget) ? std::move(strips) : nullptr;
}

}  // namespace levelmill::cards
