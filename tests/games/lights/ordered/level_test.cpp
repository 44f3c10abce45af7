#include <set>

#include "board/symmetry.h"
#include "tests/games/lights/ordered/support.h"

namespace levelmill::lights::ordered {
namespace {

// Where the monsters of a 3x5 board stand after a press that changes only its own cell.
std::vector<Cell> monsters_after(const std::string& keys, Cell press) {
  const OrderedLevel level =
      ordered_level(("goal = 'trap'\nmonsters_move = true\ntoggle = []\n" + keys).c_str());
  Play play = level.start();
  level.referee().press(play, press);
  return play.monsters;
}

TEST(OrderedReferee, MonstersStepAsTheRulesSay) {
  const std::string open = "board = ['00000', '00000', '00000']\n";
  using Cells = std::vector<Cell>;
  EXPECT_EQ(monsters_after(open + "monsters = [[1, 2]]", 5), Cells{8}) << "away";
  EXPECT_EQ(monsters_after(open + "monsters = [[1, 2]]", 1), Cells{7}) << "a tie";
  EXPECT_EQ(monsters_after(open + "monsters = [[1, 1], [1, 2]]", 5), (Cells{6, 8}))
      << "never into a cell just left";
  EXPECT_EQ(monsters_after("board = ['00100', '00010', '00100']\nmonsters = [[1, 2]]", 5), Cells{6})
      << "even closer";
  EXPECT_EQ(monsters_after("board = ['01010', '10001', '01010']\nmonsters = [[1, 1], [1, 3]]", 0),
            (Cells{6, 8}))
      << "both take one cell";
}

TEST(OrderedReferee, NamesThePressThatIsNotLit) {
  const OrderedLevel level = ordered_level("lit_only = true\nboard = ['110']");
  EXPECT_EQ(level.replay({0}).fault, "");
  EXPECT_EQ(level.replay({0, 2, 2}).fault, "its press 2 is of [0, 2], which is not lit");
}

TEST(OrderedLevels, RefuseRulesUnderWhichMonstersCannotMove) {
  for (const auto& [keys, words] : {std::pair{"goal = 'trap-exact'", "goal = \"trap\""},
                                    {"goal = 'trap'\nstates = 3", "states = 2"},
                                    {"goal = 'trap'\ngrid = 'triangle'", "square and hex"},
                                    {"goal = 'trap'\nwrap = 'both'", "does not wrap"}}) {
    const std::string toml =
        std::string(keys) + "\nmonsters_move = true\nmonsters = [[0, 0]]\nboard = ['000']";
    EXPECT_NE(test::input_error([&] { ordered_level(toml.c_str()); }).find(words), std::string::npos) << keys;
  }
}

TEST(OrderedLevels, HaveIdsOfTheirOwn) {
  const auto id = [](const std::string& keys) {
    return test::level_from_toml("game = 'lights'\ngoal = 'trap'\nmonsters = [[0, 0]]\n" + keys)->id();
  };
  const std::string board = "board = ['0010', '0100']\n";
  EXPECT_EQ(id(board), id(board + "lit_only = false\nmonsters_move = false"));
  std::set<Digest> ids{id(board)};
  for (const char* rule :
       {"lit_only = true", "monsters_move = true", "lit_only = true\nmonsters_move = true"}) {
    EXPECT_TRUE(ids.insert(id(board + rule)).second);
    EXPECT_TRUE(ids.insert(id(std::string("board = ['0011', '0100']\n") + rule)).second)
        << "a free cell counts";
  }
  EXPECT_EQ(id(board + "lit_only = true").hex(), "6393c680580c317621a728c6a8221abf");
  EXPECT_EQ(id(board + "monsters_move = true").hex(), "f1c052e5d6f9f3813de929e31d262ab2");
}

TEST(OrderedLevels, ATurnedLevelHasTheSameIdAnswerAndRating) {
  Random random(6);
  for (int round = 0; round < 40; ++round) {
    const bool chase = round % 2 == 0;
    const Rules rules{.board = round % 4 < 2 ? Board::hexagon(2) : Board::rectangle(4, 4),
                      .goal = chase ? Goal::trap : Goal::off};
    const std::unique_ptr<Level> drawn = random_level(random, rules);
    const Puzzle puzzle = *puzzle_of(*drawn);
    std::set<std::tuple<Digest, std::optional<int64_t>, std::optional<Count>, Features>> results;
    for (const CellMap& map : cell_maps(rules.board)) {
      Digits cells(puzzle.cells.size());
      for (size_t cell = 0; cell < cells.size(); ++cell) cells[map.image[cell]] = puzzle.cells[cell];
      std::vector<Cell> monsters;
      for (const Cell monster : puzzle.monsters) monsters.push_back(map.image[monster]);
      Value keys = print_level(rules, cells, monsters);
      const OrderedLevel level = ordered_level(keys.set(chase ? "monsters_move" : "lit_only", true));
      const Answer answer = solved(level);
      results.emplace(level.id(), answer.score, answer.solutions,
                      answer.solution ? level.rate(answer, RatingDepth::reasoned).features : Features{});
    }
    EXPECT_EQ(results.size(), 1) << to_json(drawn->keys());
  }
}

TEST(OrderedLevels, ARowKeepsTheOrderAndRefusesDamage) {
  const OrderedLevel level = ordered_level("lit_only = true\nboard = ['010', '000', '100']");
  const Solution presses{1, 4, 1, 6};
  Rows rows(level.columns());
  level.store(presses, {rows, rows.add_row()});
  Solution loaded;
  EXPECT_EQ(level.load({rows, 0}, loaded)->keys(), level.keys());
  EXPECT_EQ(loaded, presses);
  const auto error_with = [&](size_t at, uint8_t byte) {
    Rows damaged = rows;
    damaged.column("sequence")[0][at] = byte;
    return test::input_error([&] { level.load({damaged, 0}, loaded); });
  };
  EXPECT_EQ(error_with(0, 10), "its `sequence` holds a 10; the most is 9");
  EXPECT_EQ(error_with(9, 1), "its `sequence` goes on after a 0");
  EXPECT_EQ(error_with(1, 1), "its `solution` and its `sequence` press different cells");
  EXPECT_NE(test::input_error([&] { level.store(Solution(33), {rows, rows.add_row()}); }).find("at most 32"),
            std::string::npos);
}

}  // namespace
}  // namespace levelmill::lights::ordered
