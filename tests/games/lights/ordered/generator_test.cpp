#include "board/symmetry.h"
#include "tests/games/lights/ordered/support.h"

namespace levelmill::lights::ordered {
namespace {

Set ordered_set(const std::string& toml, Range pars, Range solutions = {}) {
  Set set("size = [2, 2]", pars);
  set.request.solutions = solutions;
  set.generator = game().generator(Field(parse_toml(toml, "job"), "job"), set.request);
  return set;
}

TEST(OrderedGenerator, EnumeratesWhatPlainSearchFinds) {
  const Rules rules{Board::rectangle(2, 4)};
  const Range pars{1, 3};
  for (const bool chase : {false, true}) {
    std::map<Digest, int64_t> expected;
    for (unsigned number = 0; number < (chase ? 8U : 1U) << 8; ++number) {
      Digits cells(8);
      for (size_t cell = 0; cell < 8; ++cell) cells[cell] = number >> cell & 1;
      Value keys = print_level(rules, cells, std::vector<Cell>(chase ? 1 : 0, number >> 8));
      if (chase) keys.set("goal", "trap");
      const OrderedLevel level = ordered_level(keys.set(chase ? "monsters_move" : "lit_only", true));
      Budget budget;
      const Answer answer = level.solve_plainly(budget);
      if (pars.contains(answer.score.value_or(0)) && answer.solutions <= Count(4))
        expected[level.id()] = *answer.score;
    }
    const std::string rule = chase ? "goal = 'trap'\nmonsters = 1\nmonsters_move = true" : "lit_only = true";
    EXPECT_FALSE(expected.empty());
    EXPECT_EQ(ordered_set("size = [2, 4]\n" + rule, pars, {1, 4}).enumerated(), expected);
  }
}

TEST(OrderedGenerator, MakesSymmetricChasesInWhichMonstersMove) {
  const Set set = ordered_set(
      "grid = 'hex'\nradius = 3\ngoal = 'trap'\nmonsters = 3\nmonsters_move = true\nsymmetry = 'left-right'",
      {3, 3}, {1, 2});
  const std::vector<Symmetry> symmetries = named_symmetries(Board::hexagon(3));
  const CellMap& mirror = std::ranges::find(symmetries, "left-right", &Symmetry::name)->group.back();
  int levels = 0;
  for (uint64_t number = 0; number < 20; ++number) {
    const Block block = set.sample(number);
    for (size_t row = 0; row < block.rows.size(); ++row, ++levels) {
      const StoredLevel stored = set.load(block, row);
      const auto& level = dynamic_cast<const OrderedLevel&>(*stored.level);
      const Answer answer = solved_by(level, Method::breadth_first);
      EXPECT_EQ(answer.score, 3);
      EXPECT_EQ(answer.solutions, stored.answer.solutions);
      const Play start = level.start();
      for (size_t cell = 0; cell < start.cells.size(); ++cell)
        EXPECT_EQ(start.cells[cell], start.cells[mirror.image[cell]]);
      for (const Cell monster : start.monsters)
        EXPECT_EQ(std::ranges::count(start.monsters, mirror.image[monster]), 1);
      Play play = start;
      int moves = 0;
      for (const Cell cell : *stored.answer.solution) {
        const std::vector<Cell> before = play.monsters;
        level.referee().press(play, cell);
        moves += play.monsters != before;
      }
      EXPECT_GE(moves, 1);
      EXPECT_NE(play.monsters, start.monsters);
    }
  }
  EXPECT_GT(levels, 2);
}

TEST(OrderedGenerator, RefusesWhatItCannotDo) {
  EXPECT_NE(ordered_set("size = [5, 5]\nlit_only = true\ngoal = 'on'", {}).generator->plan().impossible, "");
  EXPECT_NE(test::input_error([] {
              ordered_set("size = [3, 3]\nlit_only = true\nscramble = 'orbits'", {});
            }).find("needs a hexagon"),
            std::string::npos);
  EXPECT_NE(test::input_error([] { ordered_set("size = [3, 3]\nlit_only = true", {33, 40}); }).find("is 32"),
            std::string::npos);
}

}  // namespace
}  // namespace levelmill::lights::ordered
