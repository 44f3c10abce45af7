#include "tests/games/lights/support.h"
#include "tests/support/cbc.h"

namespace levelmill::lights {
namespace {

TEST(LightsProgram, CbcAgreesWithTheSolverOnEveryVariant) {
  Random random(31);
  int unsolvable = 0;
  for (int round = 0; round < 80; ++round) {
    const int states = round % 2 == 0 ? 2 : random.between(3, kMaxStates);
    const Rules rules = random_rules(random, states > 3 ? 2 : 3, states > 2 ? 3 : 4, states);
    const auto level = random_level(random, round % 3 == 0 ? with_random_wiring(random, rules) : rules);
    SCOPED_TRACE(to_json(level->keys()));
    const Answer answer = solved(*level);
    ASSERT_TRUE(answer.proven());
    EXPECT_EQ(test::cbc_optimum(*level), answer.score);
    unsolvable += *answer.solvable ? 0 : 1;
  }
  EXPECT_GT(unsolvable, 0);
}

TEST(LightsProgram, TheRelaxationSeesParity) {
  // The equations alone would give 1: a press of the lit cell, and half a lap at its side.
  const std::unique_ptr<Level> level = read_level("board = ['100']");
  EXPECT_EQ(test::cbc_optimum(*level), 2);
  EXPECT_NEAR(test::cbc_relaxation(*level), 4.0 / 3, 1e-6);
}

}  // namespace
}  // namespace levelmill::lights
