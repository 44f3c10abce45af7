// Finds a clearing order and counts them all, by whichever method suits the graph.
#pragma once

#include <optional>
#include <string_view>

#include "base/budget.h"
#include "games/chain/layout.h"
#include "kernels/chain/search.h"

namespace levelmill::chain {

inline constexpr std::string_view kMethods[] = {"search", "subsets", "frontier"};
// A Budget's work for each piece that a search takes.
inline constexpr uint64_t kWorkPerStep = 3;

struct Solved {
  Answer answer;  // all but its solution
  std::optional<Order> order;
};

// `method` is one of kMethods, or empty.
Solved solve_graph(const Graph& graph, std::string_view method, Budget& budget);

// For the generator, which has no use for a lower bound: it stops once the sweeps have failed. The work that
// it spends decides what a job makes. It looks for no symmetry, which drafts seldom have.
std::optional<Count> count_exactly(const Graph& graph, Budget& budget);

// As solve_graph(), but it stops at the first order.
Solved find_order(const Graph& graph, std::string_view method, Budget& budget);

// This thread's Search, reset, with a memo that suits so many steps. It lasts until the thread's next call,
// which TBB may make from within any parallel loop.
Search& fresh_search(const Graph& graph, uint64_t steps, uint64_t memory_bytes = UINT64_MAX);

// Looks for one order, starting afresh after ever longer tries, since a bad early move can hide for long.
// The query's `steps` cover them all.
Found hunt(Search& search, Query query);

}  // namespace levelmill::chain
