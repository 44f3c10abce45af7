#include "games/cards/solver/solver.h"

#include <fmt/format.h>
#include <tbb/task_arena.h>

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "games/cards/solver/descent.h"
#include "games/cards/solver/prover.h"
#include "games/cards/solver/strips/strips.h"
#include "games/cards/solver/table/table.h"

namespace levelmill::cards {
namespace {

// Up to so many layouts, a search ends before a sweep is set up.
constexpr uint64_t kSearchedPairs = 200'000;
constexpr uint64_t kSearchedOthers = 500;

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
        few_layouts_(layouts_ <= (problem.pairs_only() ? kSearchedPairs : kSearchedOthers)),
        prover_(problem, options, budget) {
    approach_.method = forced_.value_or(few_layouts_ ? Method::search : Method::sweep);
    // A table's bound is so near that even a short search gains from a falling threshold.
    approach_.one_pass = approach_.method == Method::full_sweep ||
                         (approach_.method == Method::search && layouts_ <= kSearchedOthers);
    approach_.may_search = !forced_ && approach_.method != Method::search;
  }

  Answer run() {
    if (!problem_.free_cells.empty()) problem_.pairs_only() ? prove_pairs() : prove_other_rules();
    Answer answer = report();
    if (options_.list > 0 && answer.score) answer.listed = list_layouts();
    if (options_.histogram && answer.solvable.has_value()) answer.histogram = count_scores();
    answer.method = kMethodNames[static_cast<size_t>(prover_.last_method())];
    answer.counters = prover_.counters();
    return answer;
  }

 private:
  // A table with more entries than there are layouts costs more than it saves.
  uint64_t windows_within(uint64_t most) const {
    constexpr uint64_t kLeastWindows = 1 << 10;
    return std::max(kLeastWindows, std::min({most, budget_.limits().memory_bytes / 8,
                                             static_cast<uint64_t>(layouts_.saturated())}));
  }

  std::unique_ptr<Relaxation> table_within(uint64_t windows) {
    return relax_by_table(problem_, counters_, windows_within(windows),
                          {few_layouts_ ? 4 : 12 * problem_.kinds()}, budget_);
  }

  // For rules of pairs a table is exact, but grows with the board's width. Where it is large, strips come
  // first: they often finish sooner, and otherwise they find its multipliers.
  void prove_pairs() {
    constexpr uint64_t kSmallTable = 1 << 21;
    constexpr uint64_t kLargeTable = 1 << 26;
    constexpr int kLargeSweeps = 3;
    if (std::unique_ptr<Relaxation> table = table_within(kSmallTable)) {
      prover_.prove(std::move(table), approach_);
      return;
    }
    const bool may_switch = approach_.method == Method::sweep && counters_.untracked.empty();
    const std::optional<uint64_t> windows =
        may_switch ? table_windows(problem_, windows_within(kLargeTable)) : std::nullopt;
    const Approach by_strips = windows ? Approach{.most_work = *windows / 4} : approach_;
    if (prover_.prove(relax_by_strips(problem_, counters_, budget_), by_strips) || !windows ||
        budget_.ended())
      return;
    TableTuning tuning{kLargeSweeps};
    if (prover_.relaxation() != nullptr) tuning.start = prover_.relaxation()->pricing();
    prover_.prove(relax_by_table(problem_, counters_, *windows, tuning, budget_), approach_);
  }

  // A table forgives `when` and `unhappy` rules, but a small one is set up much sooner than strips, and often
  // does.
  void prove_other_rules() {
    constexpr uint64_t kSmallTable = 1 << 18;
    constexpr uint64_t kMostWork = 1 << 21;
    const bool may_try =
        forced_.value_or(Method::sweep) == Method::sweep && !options_.histogram && options_.list == 0;
    if (may_try && prover_.prove(table_within(kSmallTable), {.most_work = kMostWork})) return;
    prover_.prove(relax_by_strips(problem_, counters_, budget_), approach_);
  }

  Solution solution_of(const Found& found) const {
    Solution solution;
    solution.reserve(found.kinds.size());
    for (const Kind kind : found.kinds) solution.push_back(problem_.original[kind]);
    return solution;
  }

  Answer report() {
    constexpr uint64_t kLastSwaps = 1 << 14;
    const Standing& standing = prover_.standing();
    if (!standing.ways && !standing.score_is_proven())
      prover_.try_annealing(problem_.free_cells.empty() ? 0 : kLastSwaps);
    const auto& [at_most, best, ways] = standing;
    if (best && best->score > at_most.count) {
      throw InternalError(
          fmt::format("a layout scores {}, which beats the proven bound of {}", best->score, at_most.count));
    }
    Answer answer{.solutions = ways};
    if (best || ways) answer.solvable = best.has_value();
    if (best) answer.solution = solution_of(*best);
    if (problem_.all_legal()) answer.layouts = layouts_;
    if (standing.score_is_proven()) {
      answer.score = best->score;
      if (!ways) answer.solutions_at_least = 1;
    } else if (!ways) {
      answer.score_bound = at_most.count;
    }
    return answer;
  }

  // Lowers a threshold from the perfect score until enough layouts reach it, or all do.
  std::vector<ScoredSolution> list_layouts() {
    const Found& best = *prover_.standing().best;
    if (options_.list == 1 || problem_.free_cells.empty()) return {{best.score, solution_of(best)}};
    if (prover_.relaxation() == nullptr) return {};
    const Points lowest{-problem_.magnitude};
    Descent descent(Points{1});
    Outcome outcome;
    for (Points at_most{best.score}; at_most >= lowest && outcome.listed.size() < options_.list;) {
      const uint64_t work_before = budget_.spent();
      const Points threshold = descent.next(at_most, lowest, false);
      outcome = prover_.run_pass(Method::sweep, {.threshold = threshold, .list = options_.list});
      if (outcome.end != End::done) return {};
      descent.failed_after(at_most + Points{1} - threshold, budget_.spent() - work_before);
      at_most = threshold - Points{1};
    }
    std::vector<ScoredSolution> listed;
    listed.reserve(outcome.listed.size());
    for (const Found& found : outcome.listed) listed.push_back({found.score, solution_of(found)});
    return listed;
  }

  std::optional<Histogram> count_scores() {
    const std::optional<Found>& best = prover_.standing().best;
    if (!best) return Histogram{};
    if (problem_.free_cells.empty()) return Histogram{{best->score, 1}};
    if (prover_.relaxation() == nullptr) return std::nullopt;
    const bool searched = forced_ ? forced_ == Method::search : layouts_ <= kSearchedOthers;
    Outcome outcome = prover_.run_pass(searched ? Method::search : Method::full_sweep, {.histogram = true});
    if (outcome.end == End::memory && !searched && !forced_)
      outcome = prover_.run_pass(Method::search,
                                 {.histogram = true, .last_work = budget_.spent() + kLastResortWork});
    if (outcome.end != End::done) return std::nullopt;
    return std::move(outcome.histogram);
  }

  const Problem& problem_;
  const SolveOptions& options_;
  const std::optional<Method> forced_;
  Budget& budget_;
  const Counters counters_;
  const Count layouts_;
  const bool few_layouts_;
  Approach approach_;
  Prover prover_;
};

}  // namespace

Answer solve(const Problem& problem, const SolveOptions& options, Budget& budget) {
  // A thread that waits for this level's tasks must not take up another level, on this one's time.
  return tbb::this_task_arena::isolate([&] { return Solver(problem, options, budget).run(); });
}

}  // namespace levelmill::cards
