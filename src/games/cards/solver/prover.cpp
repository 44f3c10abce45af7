#include "games/cards/solver/prover.h"

#include <algorithm>

#include "games/cards/anneal.h"
#include "games/cards/solver/descent.h"

namespace levelmill::cards {

Prover::Prover(const Problem& problem, const SolveOptions& options, Budget& budget)
    : problem_(problem), options_(options), budget_(budget), standing_{{problem.magnitude}} {}

bool Prover::prove(std::unique_ptr<Relaxation> relaxation, const Approach& approach) {
  if (!relaxation) return false;
  relaxation_ = std::move(relaxation);
  last_method_ = approach.method;
  lower_bound_to(relaxation_->pricing().at_most);
  looked_at_ = budget_.spent();
  End end = descend(approach);
  if (end == End::memory && !approach.most_work) {
    keep(relaxation_->improve(standing_.best, kLastResortWork, budget_));
    try_annealing(kLastResortWork / 128);
    if (approach.may_search) end = descend({.method = Method::search, .most_work = kLastResortWork});
  }
  return end == End::done;
}

Points Prover::last_threshold() const {
  return {standing_.best ? standing_.best->score + (options_.count ? 0 : 1) : -problem_.magnitude};
}

// Each pass that fails lowers the bound. Once a pass would cost more than a tighter relaxation, that comes
// first.
End Prover::descend(const Approach& approach) {
  const bool may_tighten = approach.method == Method::sweep && !approach.most_work;
  const uint64_t last_work = approach.most_work ? budget_.spent() + *approach.most_work : UINT64_MAX;
  Descent descent(std::max(Points{1}, Points{relaxation_->typical_gap().count / 8}));
  while (last_threshold() <= standing_.at_most) {
    const Points threshold =
        approach.one_pass ? kAnyScore : descent.next(standing_.at_most, last_threshold(), fruitless_ > 0);
    const Points lowered_by = standing_.at_most + Points{1} - threshold;
    const std::optional<uint64_t> allowance =
        may_tighten ? relaxation_->tightening_work(last_threshold()) : std::nullopt;
    const uint64_t work_before = budget_.spent();
    Outcome outcome =
        allowance && descent.expected_work(lowered_by) > *allowance
            ? Outcome{End::allowance}
            : run_pass(approach.method, {.threshold = threshold,
                                         .last_work = allowance ? work_before + *allowance : last_work});
    if (outcome.end == End::done && outcome.best) {
      standing_.best = std::move(outcome.best);
      standing_.ways = std::move(outcome.ways);
      return End::done;
    }
    if (outcome.end == End::done) {
      lower_bound_to(threshold - Points{1});
      descent.failed_after(lowered_by, budget_.spent() - work_before);
    } else if (allowance && outcome.end != End::budget && !budget_.ended()) {
      relaxation_->tighten(last_threshold(), budget_);
      lower_bound_to(relaxation_->pricing().at_most);
      descent.forget();
    } else if (outcome.end == End::memory && may_tighten && lowered_by > Points{1}) {
      descent.keep_under(lowered_by);
    } else {
      keep(std::move(outcome.best));
      return outcome.end;
    }
    if (last_threshold() <= standing_.at_most && !approach.most_work) look_for_layouts();
  }
  if (!standing_.best) standing_.ways = 0;
  return End::done;
}

Outcome Prover::run_pass(Method method, Pass pass) {
  if (budget_.ended()) return {End::budget};
  pass.memory_bytes = budget_.limits().memory_bytes;
  Outcome outcome =
      method == Method::search ? relaxation_->search(pass, budget_) : relaxation_->sweep(pass, budget_);
  if (pass.list == 0) last_method_ = method;
  ++passes_;
  nodes_ += outcome.nodes;
  states_ += outcome.states;
  return outcome;
}

// Each time that the proof's work has doubled, spends a part of it on finding a better layout.
void Prover::look_for_layouts() {
  constexpr uint64_t kWorthIt = 1 << 18;
  constexpr uint64_t kMostAnnealed = 1 << 27;  // it runs on one core
  constexpr int kFruitlessLooks = 2;
  const uint64_t work = budget_.spent() - looked_at_;
  if (work < std::max(kWorthIt, looked_for_ * 2)) return;
  looked_for_ = work;
  bool better = keep(relaxation_->improve(standing_.best, work, budget_));
  if (fruitless_ < kFruitlessLooks)
    better |= try_annealing(std::min(work, kMostAnnealed) / (problem_.pairs_only() ? 16 : 128));
  fruitless_ = better ? 0 : fruitless_ + 1;
  looked_at_ = budget_.spent();
}

bool Prover::try_annealing(uint64_t swaps) {
  swaps_ += swaps;
  const bool better = keep(anneal(problem_, swaps, budget_));
  // With no free cell, it has tried the only layout.
  if (problem_.free_cells.empty()) standing_.ways = standing_.best ? 1 : 0;
  return better;
}

bool Prover::keep(std::optional<Found> found) {
  if (!found || (standing_.best && found->score <= standing_.best->score)) return false;
  standing_.best = std::move(found);
  tell_progress();
  return true;
}

void Prover::lower_bound_to(Points bound) {
  if (bound >= standing_.at_most) return;
  standing_.at_most = bound;
  tell_progress();
}

void Prover::tell_progress() const {
  if (!options_.progress) return;
  options_.progress(standing_.best ? std::optional<int64_t>(standing_.best->score) : std::nullopt,
                    standing_.at_most.count);
}

std::vector<std::pair<std::string_view, uint64_t>> Prover::counters() const {
  return {{"table_entries", relaxation_ ? relaxation_->entries() : 0},
          {"table_sweeps", relaxation_ ? relaxation_->sweeps() : 0},
          {"passes", passes_},
          {"nodes", nodes_},
          {"states", states_},
          {"swaps", swaps_}};
}

}  // namespace levelmill::cards
