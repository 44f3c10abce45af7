#include "tests/games/cards/support.h"

namespace levelmill::cards {
namespace {

Answer plainly(const Level& level, const Limits& limits = {}) {
  Budget budget(limits);
  return level.solve_plainly(budget);
}

TEST(PlainCards, AgreesWithBruteForceOnAllTheRules) {
  Random random(51);
  int unsolvable = 0;
  for (int round = 0; round < 1500; ++round) {
    const Extras extras = round % 4 == 0 ? Extras::none : Extras::all;
    // With two kinds, groups and paths have room to branch and to meet again.
    const Puzzle puzzle =
        round % 3 == 0 ? random_puzzle(random, 4, 7, 2, extras) : random_puzzle(random, 4, 5, 4, extras);
    const CardLevel level(puzzle);
    SCOPED_TRACE(to_json(level.keys()));
    const Histogram truth = brute_force(level, puzzle);
    const Answer answer = plainly(level);
    ASSERT_EQ(answer.solvable, !truth.empty());
    EXPECT_EQ(answer.score, truth.empty() ? std::nullopt : std::optional(truth.back().first));
    EXPECT_EQ(answer.solutions, truth.empty() ? Count(0) : truth.back().second);
    unsolvable += truth.empty() ? 1 : 0;
  }
  EXPECT_GT(unsolvable, 0);
}

TEST(PlainCards, CountsLayoutsAndNotWalks) {
  // Of the 2^6 sets of cells, the empty one and 40 others are joined. A walk covers all but the two shaped
  // like a T.
  const auto count = [](std::string_view rule) {
    return plainly(*card_level(fmt::format("board = ['...', '...']\nhand = {{ road = 6 }}\noptional = true\n"
                                           "rules.card.road.connected = '{}'",
                                           rule)))
        .solutions;
  };
  EXPECT_EQ(count("group"), Count(41));
  EXPECT_EQ(count("path"), Count(39));
}

TEST(PlainCards, ACowMayWatchACellThatTakesNoCard) {
  const auto level = card_level(R"(
    board = ['C.']
    terrain = ['.M']
    hand = { cow = 1 }
    rules.card = { cow = { likes = { unhappy = 1 } }, reed = {} }
    rules.terrain.marsh.only = ['reed'])");
  EXPECT_EQ(plainly(*level).solvable, false);
}

TEST(PlainCards, CountsPast64Bits) {
  const std::string row(70, '.');
  const Answer answer = plainly(*card_level(fmt::format(
      "board = ['{}']\nhand = {{ a = 70, b = 70 }}\nrules.card = {{ a = {{}}, b = {{}} }}", row)));
  EXPECT_EQ(answer.solutions, Count(uint64_t{1} << 35) * Count(uint64_t{1} << 35));
}

TEST(PlainCards, SaysNothingOnceItsBudgetEnds) {
  const std::unique_ptr<Level> level = test::level_from(case_named("cards-large", "5x5, three kinds"));
  EXPECT_EQ(plainly(*level, {.work = 1 << 23, .memory_bytes = 16 << 20}).score, 58);
  for (const Limits limits : {Limits{.work = 100'000}, Limits{.memory_bytes = 200'000}}) {
    const Answer answer = plainly(*level, limits);
    EXPECT_FALSE(answer.solvable || answer.score || answer.solutions);
  }
}

}  // namespace
}  // namespace levelmill::cards
