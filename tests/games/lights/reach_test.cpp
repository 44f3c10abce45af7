// Whole lines of presses, the highest pars, and proofs that end early.
#include "games/lights/analysis/analysis.h"
#include "games/lights/level.h"
#include "games/lights/solver/solver.h"
#include "tests/games/lights/support.h"

namespace levelmill::lights {
namespace {

std::unique_ptr<Level> blank_square(int side) {
  const Rules rules{.board = Board::rectangle(side, side)};
  return read_level(print_level(rules, Digits(rules.board.size()), {}));
}

const Setting& setting_in(const Level& level) { return dynamic_cast<const LightsLevel&>(level).setting(); }

TEST(LightsReach, LinesAgreeWithEnumeration) {
  // Sides of one more than a multiple of a factor of the states have the most quiet patterns.
  constexpr std::array<int, 3> kBoards[] = {{2, 9, 11}, {2, 5, 8}, {2, 11, 3}, {3, 4, 7},
                                            {3, 7, 7},  {4, 5, 5}, {4, 3, 7},  {5, 6, 3},
                                            {6, 4, 7},  {8, 3, 5}, {9, 4, 4}};
  Random random(41);
  int taken = 0;
  for (int trial = 0; trial < 220; ++trial) {
    const auto [states, rows, columns] = kBoards[trial % std::size(kBoards)];
    std::vector<std::string> picture(rows, std::string(columns, '0'));
    for (int holes = random.between(-2, 2); holes > 0; --holes)
      picture[random.below(rows)][random.below(columns)] = kHole;
    Rules rules{.board = Board(Grid::square, Wrap::none, picture),
                .toggle = Toggle::lines,
                .centre = random.below(5) != 0,
                .states = states};
    if (random.below(4) == 0) rules.locked = {static_cast<Cell>(random.below(rules.board.size()))};
    if (random.below(4) == 0) rules.goal = Goal::same;
    const auto level = random_level(random, rules);
    SCOPED_TRACE(to_json(level->keys()));
    Answer answer;
    test::input_error([&] { answer = solved(*level, "lines"); });
    if (!answer.score) continue;
    const Answer truth = solved(*level, "enumerate");
    ASSERT_EQ(answer.score, truth.score);
    ASSERT_EQ(answer.solutions, truth.solutions);
    ASSERT_EQ(level->replay(*answer.solution).fault, "");
    ASSERT_EQ(std::ssize(*answer.solution), truth.score);
    taken += answer.solutions > 1;
  }
  EXPECT_GT(taken, 40);
}

TEST(LightsReach, AProofEndsEarlyOnlyUnderTheLeastPar) {
  Random random(42);
  for (const Rules& rules : {Rules{.board = Board::rectangle(23, 23), .toggle = Toggle::lines},
                             Rules{.board = Board::rectangle(39, 39)}}) {
    Digits cells(rules.board.size());
    for (int cell = 0; cell < rules.board.size(); ++cell) {
      if (random.below(2) == 0) referee::press(rules, cell, cells);
    }
    const auto level = read_level(print_level(rules, cells, {}));
    const Setting& setting = setting_in(*level);
    const int half = rules.board.size() / 2;
    Budget early(kFixedLimits);
    const Answer dropped = solve(setting.system(), setting.needs(cells), early, half);
    EXPECT_LT(dropped.solution->size(), half);
    EXPECT_EQ(level->replay(*dropped.solution).fault, "");
    EXPECT_FALSE(dropped.score || dropped.solutions);
    EXPECT_LT(early.spent(), proof_work(setting.system(), kFixedLimits.memory_bytes));
    if (rules.toggle != Toggle::lines) continue;
    const Answer truth = solved(*level);
    Budget whole(kFixedLimits);
    const Answer kept = solve(setting.system(), setting.needs(cells), whole, static_cast<int>(*truth.score));
    EXPECT_EQ(kept.score, truth.score);
    EXPECT_EQ(kept.solutions, truth.solutions);
  }
}

TEST(LightsReach, TheHighestParIsThatOfCountingEveryBoard) {
  Random random(43);
  int proven = 0;
  for (int trial = 0; trial < 80; ++trial) {
    const int states = trial % 4 == 0 ? 3 : 2;
    const auto level =
        random_level(random, with_random_wiring(random, random_rules(random, 5 - states, 4, states)));
    SCOPED_TRACE(to_json(level->keys()));
    const Setting& setting = setting_in(*level);
    const HighestPar highest = bound_highest_par(setting);
    const int truth = static_cast<int>(count_boards_by_par(setting)->boards.size()) - 1;
    ASSERT_GE(highest.at_most, truth);
    const auto hardest =
        read_level(print_level(setting.frame().rules(), highest.hardest, setting.monsters()));
    ASSERT_EQ(solved(*hardest).score, highest.at_least);
    proven += highest.at_least == highest.at_most;
  }
  EXPECT_GT(proven, 75);
}

TEST(LightsReach, AnalysisGivesTheHighestParAtNullityTwo) {
  Value facts;
  print_analysis(Analysis(*blank_square(17)), facts);
  EXPECT_EQ(Field(facts, "")["highest_par"].integer({}), 199);
  const Value hardest = Value::Table{{"board", Field(facts, "")["hardest"].items().front().value()}};
  Budget unlimited;
  EXPECT_EQ(read_level(hardest)->solve_plainly(unlimited).score, 199);
}

// The first cell changes all the others, which each change themselves. So one quiet pattern presses every
// cell.
TEST(LightsReach, TheHighestParOfOneLongQuietPatternIsHalfItsLength) {
  for (const int cells : {100, 3001}) {
    Rules rules{.board = Board::rectangle(1, cells), .toggle = Toggle::offsets};
    Digits others(cells, 1);
    others[0] = 0;
    rules.wiring = {{0, listed(others)}};
    const auto level = read_level(print_level(rules, Digits(cells), {}));
    const HighestPar highest = bound_highest_par(setting_in(*level));
    EXPECT_EQ(highest.at_least, cells / 2);
    EXPECT_EQ(highest.at_most, cells / 2);
    EXPECT_EQ(solved(*read_level(print_level(rules, highest.hardest, {}))).score, cells / 2);
  }
}

TEST(LightsReach, ASetGetsLevelsUpToTheHighestPar) {
  for (const int par : {185, 199}) {
    const Set set("size = [17, 17]", {par, par});
    const Block block = set.sample(0);
    ASSERT_FALSE(block.rows.empty());
    Budget unlimited;
    EXPECT_EQ(set.load(block, 0).level->solve_plainly(unlimited).score, par);
  }
  EXPECT_EQ(Set("size = [17, 17]", {200, 210}).generator->plan().impossible,
            "no level of this board has a par above 199");
}

}  // namespace
}  // namespace levelmill::lights
