#include <sstream>

#include "tests/games/cards/support.h"
#include "tests/support/cbc.h"

namespace levelmill::cards {
namespace {

std::string lp_text(const Level& level) {
  std::ostringstream text;
  EXPECT_TRUE(level.write_lp(text));
  return text.str();
}

TEST(CardProgram, CbcAgreesWithTheSolverOnAllTheRules) {
  Random random(52);
  int unsolvable = 0;
  for (int round = 0; round < 150; ++round) {
    // On the larger boards, some areas are too wide for a diagram.
    const int side = round % 3 == 0 ? 7 : 4;
    const CardLevel level(random_puzzle(random, side, 6, 3, round % 5 == 0 ? Extras::none : Extras::all));
    SCOPED_TRACE(to_json(level.keys()));
    const Answer answer = solve_by(level);
    ASSERT_TRUE(answer.proven());
    EXPECT_EQ(test::cbc_optimum(level), answer.score);
    unsolvable += *answer.solvable ? 0 : 1;
  }
  EXPECT_GT(unsolvable, 0);
}

TEST(CardProgram, APenaltyForNoWaterIsTheDominationProgram) {
  const std::string board =
      "board = ['.....', '.....', '.....', '.....', '.....']\n"
      "hand = { water = 25, cane = 25 }\n"
      "[rules.card]\nwater = {}\n";
  const auto penalty =
      card_level(board + "cane = { base = 1, when = [{ next_to = 'water', at_most = 0, score = -100 }] }");
  const auto need = card_level(board + "cane = { base = 1, needs = [{ next_to = 'water', at_least = 1 }] }");
  EXPECT_EQ(test::cbc_optimum(*penalty), 18);
  EXPECT_LT(test::cbc_relaxation(*need), 19);
  EXPECT_NEAR(test::cbc_relaxation(*penalty), test::cbc_relaxation(*need), 1e-5);
  // Two rows for each cell, and one for the constant.
  for (const Level* level : {penalty.get(), need.get()}) {
    EXPECT_NE(lp_text(*level).find(" c50:"), std::string::npos);
    EXPECT_EQ(lp_text(*level).find(" c51:"), std::string::npos);
  }
}

TEST(CardProgram, TheRelaxationIsCloseUnderLikesAndPanic) {
  for (const auto& [file, name] :
       {std::pair("cards-large", "5x5, three kinds"), std::pair("cards", "panic")}) {
    const Value keys = case_named(file, name);
    const int64_t perfect = Field(keys, name)["perfect"].integer({});
    EXPECT_NEAR(test::cbc_relaxation(*test::level_from(keys)), perfect, 0.05 * perfect) << name;
  }
}

TEST(CardProgram, RefusesALevelWithTooManyPairs) {
  std::string toml = "board = [";
  for (int row = 0; row < 32; ++row) toml += "'" + std::string(32, '.') + "', ";
  toml += "]\nrules.neighbours.box = 32\n";
  for (const char name : std::string("abcdefghijklmnop"))
    toml += fmt::format("hand.{0} = 64\nrules.card.{0}.likes.a = 1\n", name);
  EXPECT_EQ(test::input_error([&] { lp_text(*card_level(toml)); }),
            "its integer program would have more than 10,000,000 coefficients");
}

TEST(CardProgram, HoldsNoNames) {
  const auto level = card_level(
      "board = ['..']\nhand = { Subject = 1, End = 1 }\n"
      "rules.card = { Subject = { letter = 'e', base = 2 }, End = { letter = '1' } }");
  EXPECT_EQ(test::cbc_optimum(*level), 2);
  EXPECT_NE(lp_text(*level).find("+ x_0_1_1 + x_0_1_e = 1"), std::string::npos);
}

}  // namespace
}  // namespace levelmill::cards
