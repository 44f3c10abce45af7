#include "curate/likeness.h"

#include "tests/support/helpers.h"

namespace levelmill {
namespace {

// '.' is blank.
Pattern pattern_of(const std::vector<std::string>& rows, Grid grid = Grid::square) {
  const Board board(grid, Wrap::none, rows);
  std::vector<Pattern::Symbol> symbols;
  for (const char symbol : board.symbols(rows))
    symbols.push_back({static_cast<uint32_t>(symbol), symbol == '.'});
  return {board, symbols};
}

Likeness likeness_from(const std::string& toml) {
  const auto level = test::level_from_toml(toml);
  Budget budget;
  const Answer answer = level->solve({}, budget);
  return {level->draw(nullptr), level->draw(&*answer.solution)};
}

TEST(Pattern, IsNearItsTurnedCopyWithACellChanged) {
  const Pattern pattern = pattern_of({"aab.", "a...", "..b."});
  EXPECT_TRUE(pattern.is_near(pattern_of({".aa", "..a", "b.b", "..a"})));
  EXPECT_TRUE(pattern.is_near(pattern_of({"aab.", "a#..", "..b."})));
  EXPECT_FALSE(pattern.is_near(pattern_of({"bab.", "b...", "..a."})));
}

TEST(Pattern, TurnsBySixtyDegreesOnHexGrids) {
  EXPECT_EQ(pattern_of({"ab", "...", ".."}, Grid::hex).digest(),
            pattern_of({".a", "..b", ".."}, Grid::hex).digest());
  EXPECT_NE(pattern_of({"ab", "...", ".."}, Grid::hex).digest(),
            pattern_of({"a.", "..b", ".."}, Grid::hex).digest());
}

TEST(Pattern, SparseOnesAreNotNearForTheirBlanks) {
  EXPECT_FALSE(pattern_of({"a....", ".....", "....."}).is_near(pattern_of({".....", "..a..", "....."})));
  EXPECT_FALSE(pattern_of({"..."}).is_near(pattern_of({"..."})));
}

TEST(Likeness, SeesOneSolutionBehindTwoBoards) {
  const Likeness plus = likeness_from("game = 'lights'\nboard = ['010', '111', '010']");
  const Likeness cross = likeness_from("game = 'lights'\ntoggle = 'corners'\nboard = ['101', '010', '101']");
  EXPECT_FALSE(plus.board.is_near(cross.board));
  EXPECT_TRUE(plus.is_near(cross));
  EXPECT_FALSE(plus.is_near(likeness_from("game = 'lights'\nboard = ['110', '100', '000']")));
}

TEST(Likeness, SeesOneLayoutBehindOtherFixedCards) {
  const std::string rules = "game = 'cards'\nrules = 'girls-like-robots'\n";
  EXPECT_EQ(likeness_from(rules + "hand = {girl = 2}\nboard = ['.R.']").solution.digest(),
            likeness_from(rules + "hand = {robot = 1}\nboard = ['G.G']").solution.digest());
}

}  // namespace
}  // namespace levelmill
