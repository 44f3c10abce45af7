#include "games/cards/solver/solver.h"

#include <fmt/core.h>
#include <tbb/task_arena.h>

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "games/cards/anneal.h"
#include "games/cards/solver/descent.h"
#include "games/cards/solver/strips/strips.h"
#include "games/cards/solver/table/table.h"

namespace levelmill::cards {
namespace {

// Up to so many layouts, a search ends before a sweep is set up.
constexpr uint64_t kSearchedPairs = 200'000;
constexpr uint64_t kSearchedOthers = 500;

// What a search may spend after a sweep has run out of memory: a few seconds.
constexpr uint64_t kLastResortWork = 1 << 29;

std::optional<Method> method_named(std::string_view name) {
  if (name.empty()) return std::nullopt;
  const auto* const found = std::ranges::find(kMethodNames, name);
  if (found == std::end(kMethodNames)) {
    throw InputError(fmt::format("cards have no method '{}'; use {}", printable(name), one_of(kMethodNames)));
  }
  return static_cast<Method>(found - kMethodNames);
}

class Solver {
 public:
  Solver(const Problem& problem, const SolveOptions& options, Budget& budget)
      : problem_(problem),
        options_(options),
        forced_(method_named(options.method)),
        budget_(budget),
        counters_(problem),
        layouts_(problem.layouts()),
        lowest_{-problem.magnitude},
        at_most_{problem.magnitude} {}

  Answer run() {
    if (problem_.free_cells.empty()) {
      best_ = anneal(problem_, 0, budget_);
      ways_ = best_ ? 1 : 0;
    } else {
      method_ = forced_.value_or(layouts_ <= searched_whole() ? Method::search : Method::sweep);
      problem_.pairs_only() ? prove_pairs() : prove_other_rules();
    }
    Answer answer = report();
    if (options_.list > 0 && answer.score) answer.listed = list_layouts();
    if (options_.histogram && answer.solvable.has_value()) answer.histogram = count_scores();
    answer.method = kMethodNames[static_cast<size_t>(method_)];
    answer.counters = {{"table_entries", relaxation_ ? relaxation_->entries() : 0},
                       {"table_sweeps", relaxation_ ? relaxation_->sweeps() : 0},
                       {"passes", passes_},
                       {"nodes", nodes_},
                       {"states", states_},
                       {"swaps", swaps_}};
    return answer;
  }

 private:
  uint64_t memory() const { return budget_.limits().memory_bytes; }

  // A table with more entries than there are layouts costs more than it saves.
  uint64_t windows_within(uint64_t most) const {
    constexpr uint64_t kLeastWindows = 1 << 10;
    return std::max(kLeastWindows,
                    std::min({most, memory() / 8, static_cast<uint64_t>(layouts_.saturated())}));
  }

  // Says whether the proof is over.
  bool prove_with(std::unique_ptr<Relaxation> relaxation, std::optional<uint64_t> most_work = {}) {
    if (!relaxation) return false;
    relaxation_ = std::move(relaxation);
    if (most_work) last_work_ = budget_.spent() + *most_work;
    prove();
    last_work_ = UINT64_MAX;
    return !most_work || ways_ || last_threshold() > at_most_ || budget_.ended();
  }

  // For rules of pairs a table is exact, but grows with the board's width. Where it is large, strips come
  // first: they often finish sooner, and otherwise they find its multipliers.
  void prove_pairs() {
    constexpr uint64_t kSmallTable = 1 << 21;
    constexpr uint64_t kLargeTable = 1 << 26;
    constexpr int kLargeSweeps = 3;
    const int sweeps = layouts_ <= kSearchedPairs ? 2 : 12 * problem_.kinds();
    if (prove_with(relax_by_table(problem_, counters_, windows_within(kSmallTable), {sweeps}, budget_)))
      return;
    const bool may_switch = method_ == Method::sweep && counters_.untracked.empty();
    const std::optional<uint64_t> windows =
        may_switch ? table_windows(problem_, windows_within(kLargeTable)) : std::nullopt;
    if (prove_with(relax_by_strips(problem_, counters_, budget_),
                   windows ? std::optional(*windows / 4) : std::nullopt))
      return;
    if (relaxation_)
      prove_with(
          relax_by_table(problem_, counters_, *windows, {kLargeSweeps, relaxation_->pricing()}, budget_));
  }

  // A table forgives `when` and `unhappy` rules, but a small one is set up much sooner than strips, and often
  // does.
  void prove_other_rules() {
    constexpr uint64_t kSmallTable = 1 << 18;
    constexpr uint64_t kMostWork = 1 << 21;
    const Method method = method_;
    if (forced_.value_or(Method::sweep) == Method::sweep && !options_.histogram && options_.list == 0) {
      method_ = Method::sweep;
      const int sweeps = layouts_ <= kSearchedOthers ? 2 : 12 * problem_.kinds();
      if (prove_with(relax_by_table(problem_, counters_, windows_within(kSmallTable), {sweeps}, budget_),
                     kMostWork))
        return;
    }
    method_ = method;
    prove_with(relax_by_strips(problem_, counters_, budget_));
  }

  uint64_t searched_whole() const { return problem_.pairs_only() ? kSearchedPairs : kSearchedOthers; }

  void tell_progress() const {
    if (options_.progress)
      options_.progress(best_ ? std::optional<int64_t>(best_->score) : std::nullopt, at_most_.count);
  }

  void lower_bound_to(Points bound) {
    if (bound >= at_most_) return;
    at_most_ = bound;
    tell_progress();
  }

  // Whether it is the best so far.
  bool keep(std::optional<Found> found) {
    if (!found || (best_ && found->score <= best_->score)) return false;
    best_ = std::move(found);
    tell_progress();
    return true;
  }

  bool try_annealing(uint64_t swaps) {
    swaps_ += swaps;
    return keep(anneal(problem_, swaps, budget_));
  }

  // The threshold at which a pass ends the proof.
  Points last_threshold() const { return best_ ? Points{best_->score + (options_.count ? 0 : 1)} : lowest_; }

  Outcome run_pass(Pass pass) {
    if (budget_.ended()) return {End::budget};
    pass.memory_bytes = memory();
    pass.last_work = std::min(pass.last_work, last_work_);
    const bool searches = method_ == Method::search && pass.list == 0;
    Outcome outcome = searches ? relaxation_->search(pass, budget_) : relaxation_->sweep(pass, budget_);
    ++passes_;
    nodes_ += outcome.nodes;
    states_ += outcome.states;
    if (outcome.end != End::memory || searches || pass.list > 0 || last_work_ != UINT64_MAX) return outcome;
    if (!pass.histogram) try_annealing(kLastResortWork / 256);
    if (forced_) return outcome;
    method_ = Method::search;
    last_work_ = budget_.spent() + kLastResortWork;
    return run_pass(pass);
  }

  // Each pass that fails lowers the bound. Once a pass would cost more than a tighter relaxation, that comes
  // first.
  void prove() {
    const bool one_pass =
        method_ == Method::full_sweep || (method_ == Method::search && layouts_ <= searched_whole());
    lower_bound_to(relaxation_->pricing().at_most);
    looked_at_ = budget_.spent();
    Descent descent(std::max(Points{1}, Points{relaxation_->typical_gap().count / 8}));
    while (last_threshold() <= at_most_) {
      const Points threshold =
          one_pass ? kAnyScore : descent.next(at_most_, last_threshold(), fruitless_ > 0);
      const Points lowered_by = at_most_ + Points{1} - threshold;
      const std::optional<uint64_t> allowance = method_ == Method::sweep && last_work_ == UINT64_MAX
                                                    ? relaxation_->tightening_work(last_threshold())
                                                    : std::nullopt;
      const uint64_t work_before = budget_.spent();
      Outcome outcome{End::allowance};
      if (!allowance) {
        outcome = run_pass({threshold});
      } else if (descent.expected_work(lowered_by) <= *allowance) {
        outcome = run_pass({.threshold = threshold, .last_work = work_before + *allowance});
      }
      if (outcome.end == End::done && outcome.best) {
        best_ = std::move(outcome.best);
        ways_ = std::move(outcome.ways);
        return;
      }
      if (outcome.end == End::done) {
        lower_bound_to(threshold - Points{1});
        descent.failed_after(lowered_by, budget_.spent() - work_before);
      } else if (outcome.end == End::allowance && allowance) {
        relaxation_->tighten(last_threshold(), budget_);
        lower_bound_to(relaxation_->pricing().at_most);
        descent.forget();
      } else {
        keep(std::move(outcome.best));
        return;
      }
      if (last_threshold() <= at_most_ && last_work_ == UINT64_MAX) look_for_layouts();
    }
    if (!best_) ways_ = 0;
  }

  // Each time that the proof's work has doubled, spends a part of it on finding a better layout.
  void look_for_layouts() {
    constexpr uint64_t kWorthIt = 1 << 18;
    constexpr uint64_t kMostAnnealed = 1 << 26;  // it runs on one core
    constexpr int kFruitlessAnneals = 2;
    const uint64_t work = budget_.spent() - looked_at_;
    if (work < std::max(kWorthIt, looked_for_ * 2)) return;
    looked_for_ = work;
    bool better = keep(relaxation_->improve(best_, work, budget_));
    if (fruitless_ < kFruitlessAnneals)
      better |= try_annealing(std::min(work, kMostAnnealed) / (problem_.pairs_only() ? 16 : 128));
    fruitless_ = better ? 0 : fruitless_ + 1;
    looked_at_ = budget_.spent();
  }

  Solution solution_of(const Found& found) const {
    Solution solution;
    solution.reserve(found.kinds.size());
    for (const Kind kind : found.kinds) solution.push_back(problem_.original[kind]);
    return solution;
  }

  // Lowers a threshold from the perfect score until enough layouts reach it, or all do.
  std::vector<ScoredSolution> list_layouts() {
    Outcome outcome{.listed = {*best_}};
    if (relaxation_ && options_.list > 1) {
      Descent descent(Points{1});
      Points threshold{best_->score + 1};
      do {
        const uint64_t work_before = budget_.spent();
        threshold = descent.next(threshold - Points{1}, lowest_, false);
        outcome = run_pass({.threshold = threshold, .list = options_.list});
        descent.failed_after(Points{1}, budget_.spent() - work_before);
      } while (outcome.end == End::done && outcome.listed.size() < options_.list && threshold > lowest_);
    } else if (options_.list > 1 && !problem_.free_cells.empty()) {
      return {};
    }
    if (outcome.end != End::done) return {};
    std::vector<ScoredSolution> listed;
    for (const Found& found : outcome.listed) listed.push_back({found.score, solution_of(found)});
    return listed;
  }

  std::optional<Histogram> count_scores() {
    if (!best_) return Histogram{};
    if (problem_.free_cells.empty()) return Histogram{{best_->score, 1}};
    if (!relaxation_) return std::nullopt;
    const bool searched = forced_ ? forced_ == Method::search : layouts_ <= kSearchedOthers;
    method_ = searched ? Method::search : Method::full_sweep;
    Outcome outcome = run_pass({.histogram = true});
    if (outcome.end != End::done) return std::nullopt;
    return std::move(outcome.histogram);
  }

  Answer report() {
    constexpr uint64_t kLastSwaps = 1 << 14;
    const auto score_is_proven = [&] { return best_ && (ways_ || best_->score == at_most_.count); };
    if (!ways_ && !score_is_proven()) try_annealing(kLastSwaps);
    if (best_ && best_->score > at_most_.count) {
      throw InternalError(fmt::format("a layout scores {}, which beats the proven bound of {}", best_->score,
                                      at_most_.count));
    }
    Answer answer{.solutions = ways_};
    if (best_ || ways_) answer.solvable = best_.has_value();
    if (best_) answer.solution = solution_of(*best_);
    if (problem_.all_legal()) answer.layouts = layouts_;
    if (score_is_proven()) {
      answer.score = best_->score;
      if (!ways_) answer.solutions_at_least = 1;
    } else if (!ways_) {
      answer.score_bound = at_most_.count;
    }
    return answer;
  }

  const Problem& problem_;
  const SolveOptions& options_;
  const std::optional<Method> forced_;
  Budget& budget_;
  const Counters counters_;
  const Count layouts_;
  const Points lowest_;  // no layout scores less

  Method method_ = Method::search;
  uint64_t last_work_ = UINT64_MAX;  // of a method that is only worth a short try
  std::unique_ptr<Relaxation> relaxation_;
  uint64_t looked_at_ = 0;   // the budget's work after the last look for layouts
  uint64_t looked_for_ = 0;  // and the work of the proof that it answered
  int fruitless_ = 0;        // tries in a row that found no better layout

  Points at_most_;
  std::optional<Found> best_;
  std::optional<Count> ways_;  // once `best_` is proven and counted, or there is none

  uint64_t passes_ = 0;
  uint64_t nodes_ = 0;
  uint64_t states_ = 0;
  uint64_t swaps_ = 0;
};

}  // namespace

Answer solve(const Problem& problem, const SolveOptions& options, Budget& budget) {
  // A thread that waits for this level's tasks must not take up another level, on this one's time.
  return tbb::this_task_arena::isolate([&] { return Solver(problem, options, budget).run(); });
}

}  // namespace levelmill::cards
