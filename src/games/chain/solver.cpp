#include "games/chain/solver.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.h"
#include "games/chain/sweep.h"
#include "kernels/chain/circuit.h"

namespace levelmill::chain {
namespace {

constexpr std::string_view kSearch = kMethods[0];
constexpr std::string_view kSubsets = kMethods[1];
constexpr std::string_view kFrontier = kMethods[2];

constexpr uint64_t kQuickSteps = 1 << 17;   // about what it costs to set up a sweep
constexpr uint64_t kGlanceSteps = 1 << 10;  // enough for an order of most dense boards
constexpr uint64_t kCircuitShare = 8;       // its steps for each of the hunt's
constexpr uint64_t kFirstHuntSteps = 1 << 22;
constexpr uint64_t kLastSearchSteps = 1 << 23;  // for a better bound, where a sweep does not fit in memory
constexpr uint64_t kStepsPerState = 8;
constexpr uint64_t kShortestTry = 256;
constexpr uint64_t kHandicap = 16;  // for the sweep that is less likely to end first
constexpr int kWidestUsefulFrontier = 20;
constexpr int kMaxMemoBits = 20;

// 1 1 2 1 1 2 4 1 1 2 1 1 2 4 8 ..., from index 1: Luby's lengths for restarts.
uint64_t luby(uint64_t index) {
  while (!std::has_single_bit(index + 1)) index -= std::bit_floor(index) - 1;
  return (index + 1) / 2;
}

// A sweep, as one of those that take turns.
struct Runner {
  std::string_view method;
  Sweep sweep;
  uint64_t handicap = 1;

  // The one with the least goes next.
  uint64_t lag() const { return sweep.running() ? sweep.states() * handicap : UINT64_MAX; }
};

class Solver {
 public:
  Solver(const Graph& graph, Budget& budget)
      : whole_(graph), graph_(without_useless_links(graph)), budget_(budget) {}

  Solved solve(std::string_view method) {
    if (method.empty() || graph_.size == 1) count_by_search(kQuickSteps);
    if (method == kSearch) {
      look_for_order(kFirstHuntSteps);
      if (!settled()) count_by_search(UINT64_MAX);
    } else if (!settled()) {
      count_by_sweeps(method);
      if (!settled() && method.empty() && !budget_.ended()) count_by_search(kLastSearchSteps);
    }
    return result();
  }

  // Stops at the first order. Showing that there is none takes the sweeps too.
  Solved find_order(std::string_view method) {
    wants_count_ = false;
    if (graph_.size > 1) look_for_order(kQuickSteps);
    return order_ || exact_ ? result() : solve(method);
  }

  std::optional<Count> count_exactly() {
    uses_symmetry_ = false;
    count_by_search(kQuickSteps);
    if (!exact_) count_by_sweeps({});
    return result().answer.solutions;
  }

 private:
  bool settled() const { return exact_ || (order_ && !wants_count_); }

  Query query(uint64_t steps) {
    return {.steps = steps, .seed = steps_, .spend = [this](uint64_t taken) {
              return budget_.spend(taken * kWorkPerStep);
            }};
  }

  Search& search_for(uint64_t steps) const {
    return fresh_search(graph_, steps, budget_.limits().memory_bytes);
  }

  void learn(const Found& found) {
    steps_ += found.steps;
    at_least_ = std::max(at_least_, found.orders);
    if (found.orders != 0 && !order_) order_ = found.first;
    if (found.complete) exact_ = found.orders;
  }

  void count_by_search(uint64_t steps) {
    learn(search_for(steps).count(query(steps)));
    if (exact_) method_ = kSearch;
  }

  void look_for_order(uint64_t steps) {
    const auto looking = [&] { return !order_ && exact_ != Count(0); };
    // With reversing, a count comes with the order that the hunt finds, which packs hold.
    if (graph_.jump && !(graph_.reverse && wants_count_)) {
      if (looking()) learn(hunt(search_for(kGlanceSteps), query(kGlanceSteps)));
      if (looking())
        learn(find_circuit(graph_, query(std::min(steps, UINT64_MAX / kCircuitShare) * kCircuitShare)));
    }
    if (looking()) learn(hunt(search_for(steps), query(steps)));
  }

  std::vector<Runner> plan_sweeps(std::string_view method) const {
    std::vector<Runner> runners;
    int width = kMaxPieces;
    if (method != kSubsets && graph_.jump && graph_.reverse) {
      const FrontierOrder order = narrow_order(graph_);
      width = order.width;
      if (width <= (method == kFrontier ? kMaxFrontierWidth : kWidestUsefulFrontier)) {
        runners.push_back({kFrontier, Sweep(frontier_stages(graph_, order))});
      }
    }
    if (method == kFrontier && runners.empty()) {
      throw InputError(
          fmt::format("the frontier method needs jumps, reversing, and a frontier of at most {} pieces; "
                      "use search or subsets",
                      kMaxFrontierWidth));
    }
    if (method != kFrontier) {
      const bool by_patterns = uses_symmetry_ && has_patterns(whole_);
      runners.push_back(
          {kSubsets, Sweep(by_patterns ? pattern_stages(whole_) : subset_stages(graph_, uses_symmetry_))});
      // The frontier has about 4^width states, and there are about 2^(size - 4) subsets to reach.
      runners[2 * width <= graph_.size - 4 ? runners.size() - 1 : 0].handicap = kHandicap;
    }
    return runners;
  }

  // No one can tell beforehand which sweep will end first, so they take turns. A sweep gives no order, so
  // until one is found the hunt takes turns with them.
  void count_by_sweeps(std::string_view method) {
    std::vector<Runner> runners = plan_sweeps(method);
    method_ = runners.front().method;
    uint64_t hunted = 0;
    while (!budget_.ended() && !(settled() && (order_ || *exact_ == 0))) {
      Runner& next = *std::ranges::min_element(runners, {}, &Runner::lag);
      const bool sweeping = !exact_ && next.sweep.running();
      if (!order_ && (!sweeping || hunted <= next.sweep.states() * kStepsPerState)) {
        hunted = std::clamp<uint64_t>(2 * hunted, kQuickSteps, UINT64_MAX / 2);
        look_for_order(hunted);
      } else if (sweeping) {
        const auto running =
            std::ranges::count_if(runners, [](const Runner& r) { return r.sweep.running(); });
        next.sweep.advance(budget_, budget_.limits().memory_bytes / 4 * 3 / running);
        exact_ = next.sweep.orders();
        if (exact_) method_ = next.method;
      } else {
        break;
      }
    }
    for (const Runner& runner : runners) states_ += runner.sweep.states();
  }

  Solved result() const {
    Answer answer{.method = std::string(method_), .counters = {{"steps", steps_}, {"states", states_}}};
    // A count goes out only with an order that shows it.
    if (exact_ && (order_ || *exact_ == 0)) {
      answer.solvable = order_.has_value();
      answer.solutions = exact_;
    } else {
      if (order_) answer.solvable = true;
      answer.solutions_at_least = at_least_;
    }
    return {std::move(answer), order_};
  }

  const Graph& whole_;
  Graph graph_;  // less its useless links
  Budget& budget_;
  bool wants_count_ = true;
  bool uses_symmetry_ = true;
  std::string_view method_ = kSearch;
  std::optional<Count> exact_;
  uint64_t at_least_ = 0;
  std::optional<Order> order_;
  uint64_t steps_ = 0;
  uint64_t states_ = 0;
};

}  // namespace

Solved solve_graph(const Graph& graph, std::string_view method, Budget& budget) {
  return Solver(graph, budget).solve(method);
}

std::optional<Count> count_exactly(const Graph& graph, Budget& budget) {
  return Solver(graph, budget).count_exactly();
}

Solved find_order(const Graph& graph, std::string_view method, Budget& budget) {
  return Solver(graph, budget).find_order(method);
}

Search& fresh_search(const Graph& graph, uint64_t steps, uint64_t memory_bytes) {
  thread_local Search search;
  const uint64_t entries = std::min(steps / 16, memory_bytes / 4 / Search::kMemoEntryBytes);
  search.reset(graph, std::clamp(static_cast<int>(std::bit_width(entries)), 4, kMaxMemoBits));
  return search;
}

Found hunt(Search& search, Query query) {
  const uint64_t allowed = query.steps;
  query.orders = 1;
  uint64_t steps = 0;
  for (uint64_t attempt = 1;; ++attempt) {
    query.steps = std::min(kShortestTry * luby(attempt), allowed - steps);
    query.seed += 0x9E3779B97F4A7C15;
    Found found = search.count(query);
    steps += found.steps;
    if (found.orders != 0 || found.complete || steps >= allowed || (query.spend && !query.spend(0))) {
      found.steps = steps;
      return found;
    }
  }
}

}  // namespace levelmill::chain
