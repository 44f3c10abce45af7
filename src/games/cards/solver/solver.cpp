#include "games/cards/solver/solver.h"

#include <fmt/core.h>
#include <tbb/task_arena.h>

#include <algorithm>

#include "base/error.h"
#include "base/fixed_log.h"
#include "base/text.h"
#include "games/cards/solver/anneal.h"
#include "games/cards/solver/hands.h"
#include "games/cards/solver/prices.h"
#include "games/cards/solver/search.h"
#include "games/cards/solver/sweep.h"

namespace levelmill::cards {
namespace {

using End = Outcome::End;

// Up to so many layouts, a search ends before a sweep is set up.
constexpr int64_t kSearchedPairs = 200'000;
constexpr int64_t kSearchedOthers = 500;

constexpr uint64_t kLeastWindows = 1 << 10;
constexpr uint64_t kMostWindows = 1 << 29;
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

// Picks the threshold of each pass. Work grows by a steady factor for each point that it is lowered, so the
// passes that fail can be kept to a fraction of the last one.
class Descent {
 public:
  Descent(int64_t at_most, int64_t stride) : threshold_(at_most + 1), stride_(stride) {}

  // `reached` is a score that some layout has; it is `settled` where a longer search found none better.
  int64_t next(std::optional<int32_t> reached, bool settled) {
    // The known score is often the perfect one, and then any pass above it is wasted.
    const int64_t strides = known_growth_ ? (settled ? 5 : 3) : 1;
    const bool near = reached && threshold_ - *reached <= strides * stride_;
    return threshold_ = near ? *reached : std::max<int64_t>(threshold_ - stride_, kAnyScore);
  }

  void failed_after(uint64_t work) {
    constexpr int64_t kWantedGrowth = 5 * kLogOne / 2;
    const int64_t growth = std::max(1, fixed_log2(work + 1) - fixed_log2(last_work_ + 1));
    known_growth_ = last_work_ > 0;
    if (known_growth_) stride_ = std::clamp<int64_t>(stride_ * kWantedGrowth / growth, 1, 2 * stride_);
    last_work_ = work + 1;
  }

 private:
  int64_t threshold_;
  int64_t stride_;
  uint64_t last_work_ = 0;
  bool known_growth_ = false;
};

class Solver {
 public:
  Solver(const Problem& problem, std::optional<Method> forced, Budget& budget)
      : problem_(problem), forced_(forced), budget_(budget), terms_(problem), layouts_(problem.layouts()) {}

  Answer run(bool histogram) {
    if (problem_.free_seats.empty()) {
      best_ = anneal(problem_, 0, budget_);
      ways_ = 1;
    } else {
      prepare();
      if (outlook_) prove();
    }
    Answer answer = report();
    if (histogram && ways_) answer.histogram = count_scores();
    answer.method = kMethodNames[static_cast<size_t>(method_)];
    answer.counters = {{"table_entries", bound_ ? bound_->route().windows : 0},
                       {"table_sweeps", sweeps_},
                       {"passes", passes_},
                       {"nodes", nodes_},
                       {"states", states_},
                       {"swaps", swaps_}};
    return answer;
  }

 private:
  uint64_t memory() const { return budget_.limits().memory_bytes; }

  // Builds the watchers if they are wanted, and turns to a search where a sweep cannot run.
  void ready_sweep(bool needs_watchers) {
    if (needs_watchers) terms_.watch(budget_);
    if (method_ == Method::search || (Hands::fit(terms_) && (terms_.watchers || !needs_watchers))) return;
    if (forced_ && !budget_.ended()) {
      throw InputError(
          "this level has too many kinds or conditions to sweep in this memory; use the method search");
    }
    method_ = Method::search;
  }

  void prepare() {
    const int64_t layouts = layouts_.saturated();
    const bool small = layouts <= (terms_.has_regrets() ? kSearchedOthers : kSearchedPairs);
    method_ = forced_.value_or(small ? Method::search : Method::sweep);
    // A search gains from the watchers too, by their exact ceilings.
    ready_sweep(terms_.has_regrets() && (!small || method_ != Method::search));

    // A table with more entries than there are layouts costs more than it saves.
    const uint64_t room =
        std::max(kLeastWindows, std::min({kMostWindows, memory() / 8, static_cast<uint64_t>(layouts)}));
    Route route = plan_route(terms_, room);
    if (route.cuts > 0 && route.windows > kSmallTable) route = plan_route(terms_, kSmallTable);
    if (route.windows > kSmallTable) {
      // Something to show, should a limit end the first sweep.
      price(Bound(terms_, plan_route(terms_, 1 << 16)), 16);
      improve(route.windows / 64);
    }
    if (route.cuts > 0 && method_ != Method::search) ready_sweep(true);
    outlook_ = price(bound_.emplace(terms_, std::move(route)), small ? 2 : 12 * problem_.kinds());
  }

  // Nothing where the budget ended.
  std::optional<Outlook> price(const Bound& bound, int max_sweeps) {
    std::optional<Priced> priced = find_prices(bound, max_sweeps, budget_);
    if (!priced) return std::nullopt;
    sweeps_ += priced->sweeps;
    at_most_ = std::min(at_most_, bound.score_at_most(priced->outlook));
    if (budget_.ended()) return std::nullopt;
    return std::move(priced->outlook);
  }

  // Whether it is the best so far.
  bool keep(std::optional<Found> found) {
    const bool better = found && (!best_ || found->score > best_->score);
    if (better) best_ = std::move(found);
    return better;
  }

  bool improve(uint64_t swaps) {
    swaps_ += swaps;
    return keep(anneal(problem_, swaps, budget_));
  }

  Outcome run_pass(Pass pass) {
    pass.memory_bytes = memory() - std::min(memory(), outlook_ ? bound_->outlook_bytes() : 0);
    Outcome outcome = method_ == Method::search ? search(pass, search_work_, budget_) : sweep(pass, budget_);
    ++passes_;
    nodes_ += outcome.nodes;
    states_ += outcome.states;
    if (outcome.end != End::memory) return outcome;
    if (!pass.histogram) improve(kLastResortWork / 256);
    if (forced_) return outcome;
    method_ = Method::search;
    search_work_ = kLastResortWork;
    return run_pass(pass);
  }

  // Each pass that fails lowers the bound.
  void prove() {
    constexpr uint64_t kWorthAnnealing = 1 << 18;
    constexpr uint64_t kMostAnnealed = 1 << 26;  // it runs on one core
    constexpr int kFruitlessAnneals = 2;
    const bool one_pass =
        method_ == Method::full_sweep || (method_ == Method::search && layouts_ <= kSearchedPairs);
    Descent descent(at_most_, std::max(1, bound_->pair_range() / 8));
    for (int fruitless = 0;;) {
      const int64_t threshold =
          one_pass ? kAnyScore
                   : descent.next(best_ ? std::optional(best_->score) : std::nullopt, fruitless > 0);
      const uint64_t work_before = budget_.spent();
      Outcome outcome = run_pass(
          {*bound_, method_ == Method::full_sweep ? nullptr : &*outlook_, static_cast<int32_t>(threshold)});
      if (outcome.end != End::done) {
        keep(std::move(outcome.best));
        return;
      }
      if (outcome.best) {
        best_ = std::move(outcome.best);
        ways_ = std::move(outcome.ways);
        return;
      }
      at_most_ = threshold - 1;
      const uint64_t work = budget_.spent() - work_before;
      descent.failed_after(work);
      if (work < kWorthAnnealing || fruitless == kFruitlessAnneals) continue;
      fruitless =
          improve(std::min(work, kMostAnnealed) / (problem_.pairs_only() ? 16 : 128)) ? 0 : fruitless + 1;
    }
  }

  std::optional<Histogram> count_scores() {
    if (!bound_) return Histogram{{best_->score, 1}};
    outlook_.reset();
    const bool searched = forced_ ? forced_ == Method::search : layouts_ <= kSearchedOthers;
    method_ = searched ? Method::search : Method::full_sweep;
    if (!searched) ready_sweep(!windows_suffice(*bound_));
    Outcome outcome = run_pass({*bound_, nullptr, kAnyScore, true});
    if (outcome.end != End::done) return std::nullopt;
    return std::move(outcome.histogram);
  }

  Answer report() {
    constexpr uint64_t kLastSwaps = 1 << 14;
    if (!ways_) improve(kLastSwaps);
    Answer answer{.solvable = true, .solutions = ways_, .solution = Solution(), .layouts = layouts_};
    for (const Kind kind : best_->kinds) answer.solution->push_back(problem_.original[kind]);
    if (ways_ || best_->score == at_most_) {
      answer.score = best_->score;
      if (!ways_) answer.solutions_at_least = 1;
    } else {
      answer.score_bound = at_most_;
    }
    return answer;
  }

  const Problem& problem_;
  const std::optional<Method> forced_;
  Budget& budget_;
  Terms terms_;
  const Count layouts_;

  Method method_ = Method::search;
  uint64_t search_work_ = UINT64_MAX;
  std::optional<Bound> bound_;
  std::optional<Outlook> outlook_;

  int64_t at_most_ = INT32_MAX;
  std::optional<Found> best_;
  std::optional<Count> ways_;  // once `best_` is proven

  uint64_t sweeps_ = 0;
  uint64_t passes_ = 0;
  uint64_t nodes_ = 0;
  uint64_t states_ = 0;
  uint64_t swaps_ = 0;
};

}  // namespace

Answer solve(const Problem& problem, const SolveOptions& options, Budget& budget) {
  // A thread that waits for this level's tasks must not take up another level, on this one's time.
  return tbb::this_task_arena::isolate(
      [&] { return Solver(problem, method_named(options.method), budget).run(options.histogram); });
}

}  // namespace levelmill::cards
