#include <tbb/global_control.h>

#include <set>

#include "games/chain/solver.h"
#include "kernels/chain/stages.h"
#include "tests/games/chain/support.h"

namespace levelmill::chain {
namespace {

void expect_count(const Layout& layout, std::string_view method, const Count& orders) {
  const ChainLevel level(layout);
  SCOPED_TRACE(to_json(level.keys()) + " by " + std::string(method));
  const Answer answer = solved(level, method);
  ASSERT_TRUE(answer.proven());
  EXPECT_EQ(answer.solutions->to_string(), orders.to_string());
  EXPECT_EQ(answer.solvable, orders != 0);
  ASSERT_EQ(answer.solution.has_value(), orders != 0);
  EXPECT_EQ(answer.solution ? level.replay(*answer.solution).fault : "", "");
}

void expect_count_by_every_method(const Layout& layout, const Count& orders) {
  expect_count(layout, "", orders);
  for (const std::string_view method : kMethods) {
    if ((layout.jump && layout.reverse) || method != "frontier") expect_count(layout, method, orders);
  }
}

Count factorial(int n) { return n == 0 ? Count(1) : factorial(n - 1) * n; }

Layout all_alike(int rows, int columns) {
  Layout layout{.rows = rows, .columns = columns};
  for (int cell = 0; cell < rows * columns; ++cell) layout.add(cell);
  return layout;
}

TEST(ChainSolver, EveryMethodConfirmsTheCases) {
  for (const char* file : {"chain", "chain-no-reverse"}) {
    for (const Value& keys : test::cases(file)) {
      const Field field(keys, "cases");
      expect_count_by_every_method(read_layout(field), field["solutions"].count());
    }
  }
}

TEST(ChainSolver, EveryMethodAgreesWithPlainSearch) {
  Random random(1);
  int solvable = 0;
  for (int trial = 0; trial < 400; ++trial) {
    const Layout layout = small_layout(random, 12);
    const uint64_t orders = PlainSearch(layout).orders;
    solvable += static_cast<int>(orders != 0);
    expect_count_by_every_method(layout, orders);
  }
  EXPECT_GT(solvable, 150);
  EXPECT_LT(solvable, 380);
}

TEST(ChainSolver, EveryMethodAgreesWithPlainSearchWithoutReversing) {
  Random random(7);
  int solvable = 0;
  int changed = 0;
  for (int trial = 0; trial < 800; ++trial) {
    const Layout layout = trial % 2 == 0 ? small_layout(random, 11) : random_layout(random, 5, 5, 11, 1, 1);
    const uint64_t orders = PlainSearch(without_reversing(layout)).orders;
    solvable += static_cast<int>(orders != 0);
    changed += static_cast<int>(orders != PlainSearch(layout).orders);
    expect_count_by_every_method(without_reversing(layout), orders);
  }
  EXPECT_GT(solvable, 250);
  EXPECT_GT(changed, 250);
}

// Folded subsets, where the pieces have some of the eight symmetries, and the start or a colour may break
// them.
TEST(ChainSolver, SubsetsAgreeWithPlainSearchOnSymmetricBoards) {
  Random random(9);
  int solvable = 0;
  for (int trial = 0; trial < 600; ++trial) {
    const int side = random.between(3, 5);
    const int pose = random.between(1, 7);
    std::vector<int> kinds(side * side, -1);
    for (int pieces = 0; pieces < 8;) {
      const int kind = random.between(0, 3);
      for (int cell = random.between(0, side * side - 1); kinds[cell] < 0; ++pieces) {
        kinds[cell] = random.below(16) == 0 ? 0 : kind;
        const int row = (pose & 2) != 0 ? side - 1 - cell / side : cell / side;
        const int column = (pose & 4) != 0 ? side - 1 - cell % side : cell % side;
        cell = (pose & 1) != 0 ? column * side + row : row * side + column;
      }
    }
    Layout layout{.rows = side, .columns = side, .jump = trial % 2 == 0, .reverse = trial % 4 < 2};
    for (int cell = 0; cell < side * side; ++cell) {
      if (kinds[cell] >= 0) layout.add(cell, kinds[cell] / 2, kinds[cell] % 2);
    }
    if (trial % 3 == 0) layout.start = random.between(0, layout.size - 1);
    const uint64_t orders = PlainSearch(layout).orders;
    solvable += static_cast<int>(orders != 0);
    expect_count(layout, "subsets", orders);
  }
  EXPECT_GT(solvable, 150);
}

TEST(ChainSolver, PatternsAgreeWithPlainSearch) {
  Random random(10);
  int solvable = 0;
  for (int trial = 0; trial < 300; ++trial) {
    const int rows = random.between(2, 6);
    const int columns = random.between(2, 7);
    Layout layout =
        random_layout(random, rows, columns, random.between(2, std::min(rows * columns, 10)), 1, 3);
    layout.jump = true;
    ASSERT_TRUE(has_patterns(graph_of(layout)));
    const uint64_t orders = PlainSearch(layout).orders;
    solvable += static_cast<int>(orders != 0);
    expect_count(layout, "subsets", orders);
  }
  EXPECT_GT(solvable, 150);
}

// Staircases with a few more pieces, whose rows and columns cross in about 64 to 144 cells.
TEST(ChainSolver, PatternsAgreeWithThePlainSolverOnWideBoards) {
  Random random(11);
  for (int trial = 0; trial < 10; ++trial) {
    const int side = 8 + trial / 2;
    Layout layout{.rows = side, .columns = side};
    for (int cell = 0; cell < side * side; ++cell) {
      if (cell % (side + 1) < 2 || random.below(side * side) < 4) layout.add(cell);
    }
    EXPECT_EQ(has_patterns(graph_of(layout)), side * side <= 128);
    Budget budget;
    expect_count(layout, "subsets", *ChainLevel(layout).solve_plainly(budget).solutions);
  }
}

// OEIS A269565. On a full board every start is like every other.
TEST(ChainSolver, CountsTheOrdersOf25LikePieces) {
  Layout layout = all_alike(5, 5);
  expect_count(layout, "", 50'657'369'241'600);
  layout.start = 7;
  expect_count(layout, "", 50'657'369'241'600 / 25);
}

TEST(ChainSolver, APieceIsOneSidedWhereItsLinksAllGoOneWay) {
  Random random(8);
  for (int trial = 0; trial < 200; ++trial) {
    const Layout layout = random_layout(random, 8, 9, random.between(1, 64), 3, 3);
    const Graph graph = graph_of(layout);
    const Pieces left = random.next() & graph.all();
    for (const int piece : Each{left}) {
      const Piece& a = layout.piece[piece];
      std::set<std::pair<int, int>> ways;
      for (const int other : Each{graph.links[piece] & left}) {
        const Piece& b = layout.piece[other];
        ways.emplace(std::clamp(b.row - a.row, -1, 1), std::clamp(b.column - a.column, -1, 1));
      }
      EXPECT_EQ(has(one_sided(graph, left), piece), ways.size() < 2);
    }
  }
}

TEST(ChainSolver, ThePlainSolverAgreesWithPlainSearch) {
  Random random(4);
  for (int trial = 0; trial < 800; ++trial) {
    Layout layout = small_layout(random, 11);
    layout.reverse = trial % 2 == 0;
    const ChainLevel level(layout);
    Budget budget;
    const Answer answer = level.solve_plainly(budget);
    EXPECT_EQ(answer.solutions, Count(PlainSearch(layout).orders));
    ASSERT_EQ(answer.solution.has_value(), answer.solvable);
    EXPECT_EQ(answer.solution ? level.replay(*answer.solution).fault : "", "");
  }
}

TEST(ChainSolver, ThePlainSolverClaimsNothingPastItsLimits) {
  for (const Limits limits : {Limits{.work = 100'000}, Limits{.memory_bytes = 100'000}}) {
    Budget budget(limits);
    const Answer answer = ChainLevel(all_alike(8, 8)).solve_plainly(budget);
    EXPECT_FALSE(answer.solvable || answer.solutions || answer.solution);
  }
}

TEST(ChainSolver, ASweepThatIsCutShortCostsTheSameOnOneThread) {
  const auto spent = [] {
    Budget budget({.work = 1 << 21, .memory_bytes = 4 << 20});
    EXPECT_FALSE(ChainLevel(all_alike(5, 6)).solve({.method = "subsets"}, budget).proven());
    return budget.spent();
  };
  const uint64_t parallel = spent();
  const tbb::global_control one_thread(tbb::global_control::max_allowed_parallelism, 1);
  EXPECT_EQ(spent(), parallel);
}

TEST(ChainSolver, MethodsAgreeOnLargerBoards) {
  Random random(2);
  for (int trial = 0; trial < 12; ++trial) {
    Layout layout = random_layout(random, 6, 6, 26, 3, 4);
    layout.jump = true;
    expect_count_by_every_method(layout, *solved(ChainLevel(layout), "search").solutions);
  }
}

TEST(ChainSolver, ASearchStopsAtItsLimitWithAnOrderWalkedToTheEnd) {
  Random random(3);
  for (int trial = 0; trial < 600; ++trial) {
    Layout layout = small_layout(random, 10);
    layout.reverse = trial % 2 == 0;
    const uint64_t orders = PlainSearch(layout).orders;
    const uint64_t limit = 1 + random.below(2 * orders + 1);
    const Found found = fresh_search(graph_of(layout), 1000).count({.orders = limit});
    EXPECT_EQ(found.complete, orders < limit);
    EXPECT_LE(found.orders, orders);
    EXPECT_GE(found.orders, std::min(orders, limit));
    if (orders == 0) continue;
    EXPECT_EQ(ChainLevel(layout).replay(layout.solution_of(found.last)).fault, "");
  }
}

// Six rows of ten pieces of one shape. Each is joined to the next by one link, at alternate ends.
TEST(ChainSolver, CountsPast64Bits) {
  Layout layout{.rows = 6, .columns = 10};
  for (int cell = 0; cell < 60; ++cell) {
    const int row = cell / 10;
    const int column = cell % 10;
    layout.add(cell, row, column == 0 ? 6 + row / 2 : (column == 9 ? 6 + (row + 1) / 2 : row));
  }
  Count orders = factorial(9) * factorial(9) * 2;
  for (int row = 1; row < 5; ++row) orders *= factorial(8);
  ASSERT_GT(orders.bits(), 96U);
  for (const std::string_view method : {"", "subsets", "frontier"}) expect_count(layout, method, orders);
}

TEST(ChainSolver, OneThreadGivesTheSameAnswer) {
  const ChainLevel level(all_alike(4, 4));
  const Answer parallel = solved(level, "subsets");
  const tbb::global_control one_thread(tbb::global_control::max_allowed_parallelism, 1);
  const Answer serial = solved(level, "subsets");
  EXPECT_EQ(serial.solutions, parallel.solutions);
  EXPECT_EQ(serial.solution, parallel.solution);
  EXPECT_EQ(serial.solutions, solved(level, "frontier").solutions);
}

TEST(ChainSolver, ALimitLeavesASolutionAndATrueBound) {
  const ChainLevel level(all_alike(4, 4));
  const Count orders = *solved(level).solutions;
  for (const Limits limits : {Limits{.work = 10'000}, Limits{.memory_bytes = 4096}}) {
    const Answer answer = solved(level, "subsets", limits);
    EXPECT_FALSE(answer.proven());
    EXPECT_EQ(answer.solvable, true);
    EXPECT_EQ(level.replay(*answer.solution).fault, "");
    EXPECT_GE(*answer.solutions_at_least, Count(1));
    EXPECT_LE(*answer.solutions_at_least, orders);
  }
}

TEST(ChainSolver, GivesUpByItselfOnACountThatCannotFitInMemory) {
  const ChainLevel level(all_alike(8, 8));
  const Answer answer = solved(level, "", {.memory_bytes = uint64_t{1} << 30});
  EXPECT_FALSE(answer.proven());
  EXPECT_EQ(level.replay(*answer.solution).fault, "");
  EXPECT_GT(*answer.solutions_at_least, Count(1'000'000));
}

TEST(ChainSolver, TheFrontierMethodRefusesWhatItCannotTake) {
  Layout layout = all_alike(2, 2);
  layout.jump = false;
  EXPECT_NE(test::input_error([&] { solved(ChainLevel(layout), "frontier"); }).find("needs jumps"),
            std::string::npos);
  const ChainLevel onward(without_reversing(all_alike(2, 2)));
  EXPECT_NE(test::input_error([&] { solved(onward, "frontier"); }).find("reversing"), std::string::npos);
}

}  // namespace
}  // namespace levelmill::chain
