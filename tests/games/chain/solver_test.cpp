#include <tbb/global_control.h>

#include "games/chain/solver.h"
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
    if (layout.jump || method != "frontier") expect_count(layout, method, orders);
  }
}

Count factorial(int n) { return n == 0 ? Count(1) : factorial(n - 1) * n; }

Layout all_alike(int rows, int columns) {
  Layout layout{.rows = rows, .columns = columns};
  for (int cell = 0; cell < rows * columns; ++cell) layout.add(cell);
  return layout;
}

TEST(ChainSolver, EveryMethodConfirmsTheCases) {
  for (const Value& keys : test::cases("chain")) {
    const Field field(keys, "cases");
    expect_count_by_every_method(read_layout(field), field["solutions"].count());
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

TEST(ChainSolver, ThePlainSolverAgreesWithPlainSearch) {
  Random random(4);
  for (int trial = 0; trial < 400; ++trial) {
    const Layout layout = small_layout(random, 11);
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
  for (int trial = 0; trial < 300; ++trial) {
    const Layout layout = small_layout(random, 10);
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
}

}  // namespace
}  // namespace levelmill::chain
