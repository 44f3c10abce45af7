// Chain's stages on one core, and exact counts beside plain depth-first search.
#include <benchmark/benchmark.h>
#include <tbb/global_control.h>

#include "bench/chain/sets.h"
#include "games/chain/level.h"
#include "games/chain/solver.h"

namespace levelmill::chain {
namespace {

using benchmark::Counter;

constexpr Range kUnique{1, 1};
constexpr char kFull5x5[] = "size = [5, 5]\nshapes = 4\ncolours = 4";

// Full 5x5 boards of four shapes and colours, drawn uniformly, with a start: the first 24 that can be
// cleared.
const std::vector<Layout>& boards_to_count() {
  static const std::vector<Layout> boards = [] {
    std::vector<Layout> solvable;
    for (Random random(1); solvable.size() < 24;) {
      Layout layout{.rows = 5, .columns = 5, .start = random.between(0, 24)};
      for (int cell = 0; cell < 25; ++cell) {
        const int kind = random.between(0, 15);
        layout.add(cell, kind / 4, kind % 4);
      }
      if (fresh_search(graph_of(layout), 1 << 16).count({.orders = 1}).orders != 0)
        solvable.push_back(layout);
    }
    return solvable;
  }();
  return boards;
}

uint64_t plain_count(const PiecesByPiece& links, int at, Pieces left) {
  if (left == 0) return 1;
  uint64_t orders = 0;
  for (const int piece : Each{links[at] & left}) orders += plain_count(links, piece, left ^ only(piece));
  return orders;
}

// Every way of counting reports the same `orders`.
template <class CountOrders>
void count_boards(benchmark::State& state, CountOrders count_orders) {
  const tbb::global_control one_thread(tbb::global_control::max_allowed_parallelism, 1);
  const std::vector<Layout>& boards = boards_to_count();
  uint64_t orders = 0;
  for ([[maybe_unused]] auto iteration : state) {
    orders = 0;
    for (const Layout& layout : boards) orders += count_orders(layout);
  }
  state.counters["orders"] = static_cast<double>(orders);
  state.SetItemsProcessed(state.iterations() * std::ssize(boards));
}

void count_plainly(benchmark::State& state) {
  count_boards(state, [](const Layout& layout) {
    const Graph graph = graph_of(layout);
    return plain_count(graph.links, graph.start, graph.all() ^ only(graph.start));
  });
}

void count(benchmark::State& state, std::string_view method) {
  uint64_t work = 0;
  count_boards(state, [&](const Layout& layout) {
    Budget budget;
    const Answer answer = ChainLevel(layout).solve({.method = method}, budget);
    work += budget.spent();
    return static_cast<uint64_t>(answer.solutions->saturated());
  });
  state.counters["work"] = Counter(static_cast<double>(work), Counter::kAvgIterations);
}

void generate(benchmark::State& state, const std::string& keys, Range solutions, Range difficulty) {
  BenchSet set(keys, solutions, difficulty);
  double proposed = 0;
  double levels = 0;
  double difficulties = 0;
  for ([[maybe_unused]] auto iteration : state) {
    const Block block = set.next_block();
    proposed += static_cast<double>(block.tally.proposed);
    levels += static_cast<double>(block.rows.size());
    for (size_t row = 0; row < block.rows.size(); ++row)
      difficulties += block.rows.column(column::kDifficulty)[row][0];
  }
  state.SetItemsProcessed(static_cast<int64_t>(levels));
  state.counters["kept"] = levels / proposed;
  state.counters["difficulty"] = difficulties / std::max(levels, 1.0);
}

void rate(benchmark::State& state, Range solutions) {
  const std::vector<StoredLevel> levels = BenchSet(kFull5x5, solutions).levels(100);
  for ([[maybe_unused]] auto iteration : state) {
    for (const StoredLevel& stored : levels)
      benchmark::DoNotOptimize(stored.level->rate(stored.answer, RatingDepth::reasoned));
  }
  state.SetItemsProcessed(state.iterations() * std::ssize(levels));
}

BENCHMARK(count_plainly)->Name("count/plain");
BENCHMARK_CAPTURE(count, default, "");
BENCHMARK_CAPTURE(count, search, "search");
BENCHMARK_CAPTURE(count, subsets, "subsets");
BENCHMARK_CAPTURE(count, frontier, "frontier");
BENCHMARK_CAPTURE(rate, unique, kUnique);
BENCHMARK_CAPTURE(rate, hundreds, Range{100, 1000});
BENCHMARK_CAPTURE(generate, 5x5, kFull5x5, kUnique, Range{});
BENCHMARK_CAPTURE(generate, 5x5_easy, kFull5x5, kUnique, Range{10, 30});
BENCHMARK_CAPTURE(generate, 5x5_medium, kFull5x5, kUnique, Range{40, 60});
BENCHMARK_CAPTURE(generate, 5x5_hard, kFull5x5, kUnique, Range{70, 90});
BENCHMARK_CAPTURE(generate, 5x5_hundreds, kFull5x5, Range{100, 1000}, Range{});
BENCHMARK_CAPTURE(generate, 5x5_any_number, kFull5x5, Range{}, Range{});
BENCHMARK_CAPTURE(generate, 5x5_no_jumps, "size = [5, 5]\njump = false", kUnique, Range{});
BENCHMARK_CAPTURE(generate, 5x5_three_values, "size = [5, 5]\nshapes = 3\ncolours = 3", kUnique, Range{});
BENCHMARK_CAPTURE(generate, 5x5_symmetric_colours,
                  "size = [5, 5]\nsymmetry = 'left-right'\nsymmetric_colours = true", kUnique, Range{});
BENCHMARK_CAPTURE(generate, 5x7_figures,
                  "size = [5, 7]\npieces = 16\nshapes = 3\ncolours = 3\nsymmetry = 'left-right'", kUnique,
                  Range{});
BENCHMARK_CAPTURE(generate, 6x6, "size = [6, 6]\nshapes = 5\ncolours = 5", kUnique, Range{});
BENCHMARK_CAPTURE(generate, 6x6_four_values, "size = [6, 6]", kUnique, Range{});
BENCHMARK_CAPTURE(generate, 8x8, "size = [8, 8]\nshapes = 7\ncolours = 7", kUnique, Range{});
BENCHMARK_CAPTURE(generate, 8x8_any_number, "size = [8, 8]", Range{}, Range{});
BENCHMARK_CAPTURE(generate, 8x8_no_jumps, "size = [8, 8]\nshapes = 6\ncolours = 6\njump = false", kUnique,
                  Range{});

}  // namespace
}  // namespace levelmill::chain
