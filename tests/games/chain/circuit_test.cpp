#include "kernels/chain/circuit.h"

#include "games/chain/solver.h"
#include "tests/games/chain/support.h"

namespace levelmill::chain {
namespace {

void expect_circuit(const Layout& layout, bool solvable, uint64_t seed) {
  const ChainLevel level(layout);
  SCOPED_TRACE(to_json(level.keys()));
  const Found found = find_circuit(graph_of(layout), {.seed = seed});
  ASSERT_EQ(found.orders, solvable ? 1U : 0U);
  EXPECT_EQ(found.complete, !solvable);
  EXPECT_EQ(solvable ? level.replay(layout.solution_of(found.first)).fault : "", "");
}

TEST(ChainCircuit, AgreesWithPlainSearch) {
  Random random(12);
  int solvable = 0;
  for (int trial = 0; trial < 2000; ++trial) {
    Layout layout = small_layout(random, 11);
    layout.jump = true;
    layout.reverse = trial % 2 == 0;
    if (layout.size == 1) continue;
    const bool has_order = PlainSearch(layout).orders != 0;
    solvable += static_cast<int>(has_order);
    expect_circuit(layout, has_order, random.next());
  }
  EXPECT_GT(solvable, 600);
  EXPECT_LT(solvable, 1600);
}

// Near the point where orders run out, so that it has to backtrack.
TEST(ChainCircuit, AgreesWithTheSearchOnLargerBoards) {
  Random random(13);
  int solvable = 0;
  for (int trial = 0; trial < 600; ++trial) {
    const bool reverse = trial % 2 == 0;
    Layout layout = random_layout(random, 6, 6, 32, reverse ? 4 : 3, reverse ? 4 : 3);
    layout.jump = true;
    layout.reverse = reverse;
    const bool has_order = fresh_search(graph_of(layout), 1 << 20).count({.orders = 1}).orders != 0;
    solvable += static_cast<int>(has_order);
    expect_circuit(layout, has_order, random.next());
  }
  EXPECT_GT(solvable, 100);
  EXPECT_LT(solvable, 500);
}

TEST(ChainCircuit, ClaimsNothingPastItsLimit) {
  Random random(14);
  Layout layout = random_layout(random, 8, 8, 64, 1, 1);
  layout.jump = true;
  const Found found = find_circuit(graph_of(layout), {.steps = 100});
  EXPECT_EQ(found.orders, 0U);
  EXPECT_FALSE(found.complete);
}

TEST(ChainCircuit, SettlesFullBoardsWithoutCounting) {
  Random random(15);
  for (int trial = 0; trial < 200; ++trial) {
    Layout layout = random_layout(random, 8, 8, 64, 2 + trial % 5, 2 + trial % 5);
    layout.jump = true;
    layout.reverse = trial % 2 == 0;
    const ChainLevel level(layout);
    Budget budget({.work = 1'000'000});
    const Answer answer = level.solve({.count = false}, budget);
    ASSERT_EQ(answer.solvable, answer.solution.has_value());
    EXPECT_EQ(answer.solution ? level.replay(*answer.solution).fault : "", "");
  }
}

}  // namespace
}  // namespace levelmill::chain
