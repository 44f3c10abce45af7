#include "tests/games/lights/explanation_checks.h"
#include "tests/games/lights/ordered/support.h"

namespace levelmill::lights::ordered {
namespace {

TEST(OrderedExplainer, StepsAreLegalAndAlikeForEveryShortestSolution) {
  Random random(1);
  int solvable = 0;
  for (int trial = 0; trial < 400; ++trial) {
    const int states = trial % 6 == 0 ? 3 : 2;
    const OrderedLevel level =
        trial % 2 == 0 ? random_lit_level(random, 5 - states, 3, states) : random_chase(random, 3, 4, 2);
    SCOPED_TRACE(to_json(level.keys()));
    const Answer answer = solved_by(level, Method::both, {.work = 1 << 22});
    if (!answer.score) continue;
    ++solvable;
    ASSERT_NO_FATAL_FAILURE(check_steps(level, answer, random));
    Answer other = answer;
    other.solution = presses_of(level, level.explain(answer, {}));
    ASSERT_EQ(level.rate(other, RatingDepth::reasoned).features,
              level.rate(answer, RatingDepth::reasoned).features);
  }
  EXPECT_GT(solvable, 200);
}

TEST(OrderedExplainer, BlamesParityOnlyWhereItIsTheReason) {
  const auto reason = [](const char* toml) {
    const OrderedLevel level = ordered_level(toml);
    const Answer answer = solved_by(level, Method::both);
    EXPECT_EQ(answer.solvable, false);
    return level.explain(answer, TechniqueSet::all()).steps.at(0).technique;
  };
  EXPECT_EQ(reason("lit_only = true\nboard = ['10']"), explainer::kParity);
  EXPECT_EQ(reason("lit_only = true\ngoal = 'on'\nboard = ['00']"), explainer::kGuess);
}

}  // namespace
}  // namespace levelmill::lights::ordered
