#include "games/cards/solver/solver.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "games/cards/solver/anneal.h"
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
      if (!outlooks_.empty() || method_ == Method::full_sweep) prove();
    }
    Answer answer = report();
    if (histogram && ways_) answer.histogram = count_scores();
    answer.method = kMethodNames[static_cast<size_t>(method_)];
    answer.counters = {{"table_entries", bound_ ? bound_->route().windows : 0},
                       {"table_sweeps", sweeps_},
                       {"passes", passes_},
                       {"states", states_},
                       {"swaps", swaps_}};
    return answer;
  }

 private:
  uint64_t memory() const { return budget_.limits().memory_bytes; }
  uint64_t table_bytes() const { return outlooks_.size() * bound_->outlook_bytes(); }

  // Builds the watchers if a sweep needs them. False where it cannot run.
  bool ready_sweep(bool needs_watchers) {
    if (needs_watchers) terms_.watch(budget_);
    if (can_sweep(terms_) && (terms_.watchers || !needs_watchers)) return true;
    if (forced_ && forced_ != Method::search && !budget_.ended()) {
      throw InputError("this level has too many kinds or conditions to sweep; use the method search");
    }
    return false;
  }

  void prepare() {
    const int64_t layouts = layouts_.saturated();
    const bool small = layouts <= (terms_.has_regrets() ? kSearchedOthers : kSearchedPairs);
    method_ = forced_.value_or(small ? Method::search : Method::sweep);
    if (terms_.has_regrets() && !(small && method_ == Method::search) && !ready_sweep(true))
      method_ = Method::search;

    // A table with more entries than there are layouts costs more than it saves.
    const uint64_t room =
        std::max(kLeastWindows, std::min({kMostWindows, memory() / 8, static_cast<uint64_t>(layouts)}));
    Route route = plan_route(terms_, room);
    if (route.cuts > 0 && route.windows > kSmallTable) route = plan_route(terms_, kSmallTable);
    if (route.windows > kSmallTable) {
      // Something to show, should a limit end the first sweep.
      price(Bound(terms_, plan_route(terms_, 1 << 16)), 16);
      outlooks_.clear();
      improve(route.windows / 64);
    }
    if (method_ != Method::search && !ready_sweep(route.cuts > 0 && !terms_.has_regrets()))
      method_ = Method::search;
    bound_.emplace(terms_, std::move(route));
    price(*bound_, small ? 2 : 12 * problem_.kinds());
  }

  void price(const Bound& bound, int max_sweeps) {
    std::optional<Priced> priced = find_prices(bound, max_sweeps, budget_);
    if (!priced) return;
    sweeps_ += priced->sweeps;
    at_most_ = std::min(at_most_, bound.score_at_most(priced->outlook));
    if (!budget_.ended()) outlooks_.push_back(std::move(priced->outlook));
  }

  void keep(std::optional<Found> found) {
    if (found && (!best_ || found->score > best_->score)) best_ = std::move(found);
  }

  void improve(uint64_t swaps) {
    swaps_ += swaps;
    keep(anneal(problem_, swaps, budget_));
  }

  Outcome run_pass(Pass pass) {
    pass.memory_bytes = memory() - std::min(memory(), table_bytes());
    Outcome outcome = method_ == Method::search ? search(pass, search_work_, budget_) : sweep(pass, budget_);
    if (method_ != Method::search && outcome.ways >= UINT64_MAX && !terms_.watchers) {
      terms_.watch(budget_);
      outcome = terms_.watchers ? sweep(pass, budget_) : Outcome{End::budget, std::move(outcome.best)};
    }
    ++passes_;
    states_ += outcome.states;
    if (outcome.end != End::memory || forced_) return outcome;
    method_ = Method::search;
    search_work_ = kLastResortWork;
    if (!pass.histogram) improve(kLastResortWork / 256);
    return run_pass(pass);
  }

  // A pass costs several times the one above it, so the passes that fail add little, and each lowers the
  // bound.
  void prove() {
    constexpr uint64_t kWorthAnnealing = 1 << 20;
    const bool one_pass =
        method_ == Method::full_sweep || (method_ == Method::search && layouts_ <= kSearchedPairs);
    int64_t stride = std::max(1, bound_->pair_range() / 8);
    uint64_t last_states = 0;
    for (int64_t threshold = at_most_ - stride + 1;; threshold -= stride) {
      threshold = std::max<int64_t>(one_pass ? kAnyScore : threshold, best_ ? best_->score : kAnyScore);
      const uint64_t work_before = budget_.spent();
      Outcome outcome =
          run_pass({*bound_, method_ == Method::full_sweep ? std::span<const Outlook>() : outlooks_,
                    static_cast<int32_t>(threshold)});
      if (outcome.end != End::done) return keep(std::move(outcome.best));
      if (outcome.best) {
        best_ = std::move(outcome.best);
        ways_ = std::move(outcome.ways);
        return;
      }
      at_most_ = threshold - 1;
      if (outcome.states < 2 * std::exchange(last_states, outcome.states)) stride *= 2;
      const uint64_t work = budget_.spent() - work_before;
      if (work > kWorthAnnealing) improve(work / (problem_.pairs_only() ? 32 : 256));
    }
  }

  std::optional<Histogram> count_scores() {
    if (!bound_) return Histogram{{best_->score, 1}};
    outlooks_.clear();
    method_ = forced_ == Method::search || (!forced_ && layouts_ <= kSearchedOthers) ? Method::search
                                                                                     : Method::full_sweep;
    if (method_ != Method::search && !ready_sweep(true)) method_ = Method::search;
    Outcome outcome = run_pass({*bound_, {}, kAnyScore, true});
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
  std::vector<Outlook> outlooks_;

  int64_t at_most_ = INT32_MAX;
  std::optional<Found> best_;
  std::optional<Count> ways_;  // once `best_` is proven

  uint64_t sweeps_ = 0;
  uint64_t passes_ = 0;
  uint64_t states_ = 0;
  uint64_t swaps_ = 0;
};

}  // namespace

Answer solve(const Problem& problem, const SolveOptions& options, Budget& budget) {
  return Solver(problem, method_named(options.method), budget).run(options.histogram);
}

}  // namespace levelmill::cards
