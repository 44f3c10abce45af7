#include <set>

#include "games/storage.h"
#include "tests/games/chain/support.h"

namespace levelmill::chain {
namespace {

constexpr char kExample[] = "start = [2, 1]\nboard = ['10 00 00', '01 00 00', '10 00 10']";

std::string id_of(const std::string& toml) { return id_text(game(), ChainLevel(layout_from(toml)).id()); }

TEST(ChainLevel, IdsAreFixedForGood) {
  EXPECT_EQ(id_of(kExample), "Rf5be14ecfe4fa0dd87fbfe20970bf668");
  EXPECT_EQ(id_of("jump = false\nboard = ['.. 97 ..', '31 .. 37']"), "R3ba9cae424adaf6f3295813c255fbdf0");
  EXPECT_EQ(id_of("jump = false\nreverse = false\nboard = ['.. 97 ..', '31 .. 37']"),
            "R6b59eb74586a89365f2fe119e192eb6f");
}

TEST(ChainLevel, OnlyLevelsWithoutReversingNeedPackFormat2) {
  EXPECT_EQ(ChainLevel(layout_from(kExample)).pack_format(), 1);
  EXPECT_EQ(ChainLevel(without_reversing(layout_from(kExample))).pack_format(), 2);
}

TEST(ChainLevel, IdsIgnorePosePaddingAndNames) {
  Random random(4);
  for (int trial = 0; trial < 300; ++trial) {
    Layout layout = trial % 10 == 0 ? random_layout(random, 16, 16, 64, 10, 10) : small_layout(random, 25);
    layout.reverse = trial % 3 != 0;
    EXPECT_EQ(ChainLevel(layout).id(), ChainLevel(disguised(layout, random)).id());
  }
}

TEST(ChainLevel, IdsTellMeaningsApart) {
  const std::vector<std::string> levels = {"board = '00 01 11'",
                                           "board = '00 10 11 11'",
                                           "board = '00 01 11 11'",
                                           "board = '00 01 .. 11'",
                                           "board = '00 01 11'\njump = false",
                                           "board = '00 01 11'\nreverse = false",
                                           "board = '00 01 11'\njump = false\nreverse = false",
                                           "board = '00 01 11'\nstart = [0, 0]",
                                           "board = '00 01 11'\nstart = [0, 1]",
                                           "board = '00 01 11'\nstart = [0, 2]"};
  std::set<std::string> ids;
  for (const std::string& level : levels) ids.insert(id_of(level));
  EXPECT_EQ(ids.size(), levels.size());
}

TEST(ChainLevel, ReadsBoardsAsPeopleWriteThem) {
  const std::string plain = id_of("board = ['10 .. 00', '01 00 ..']");
  EXPECT_EQ(id_of("board = \"\\r\\n  10\\t..  00 \\r\\n\\r\\n01 00 ..\\r\\n\""), plain);
  EXPECT_EQ(id_of("board = ['10 ## 00', '01 00 ##']\njump = true\nreverse = true"), plain);
  EXPECT_EQ(id_of("board = ['10..00', '0100..']"), plain);
}

TEST(ChainLevel, SaysWhatIsWrongWithABoard) {
  std::string wide = "board = '";
  for (int i = 0; i < 17; ++i) wide += "00 ";
  std::string crowded = "board = [";
  for (int i = 0; i < 13; ++i) crowded += "'00 00 00 00 00',";
  const std::pair<std::string, std::string> cases[] = {
      {"board = '''\n00 01\n0 001\n'''", "level:3: board: '0' in row 1 is no cell"},
      {"board = '00 1.'", "'1.' in row 0 is no cell"},
      {"board = '00 A1'", "'A' in row 0 is not allowed"},
      {"board = ['00 01', '00']", "row 1 has 1 cell and row 0 has 2"},
      {"board = '.. ..'", "no piece"},
      {wide + "'", "the limit for chain is 16x16"},
      {crowded + "]", "65 pieces; the limit is 64"},
      {"board = '00 ..'\nstart = [0, 1]", "level:2: start: cell [0, 1] is empty"},
      {"board = '00 ..'\nstart = [1, 0]", "no cell [1, 0]"},
      {"start = [0, 0]", "board"},
  };
  for (const auto& [toml, message] : cases) {
    const std::string error = test::input_error([&text = toml] { layout_from(text); });
    EXPECT_NE(error.find(message), std::string::npos) << error;
  }
}

TEST(ChainLevel, TheRefereeNamesTheFault) {
  const ChainLevel level(layout_from("start = [0, 0]\njump = false\nboard = ['00 01 02', '.. 11 22']"));
  const std::pair<Solution, std::string> cases[] = {
      {{1}, "step 1 takes [0, 1], but the start is [0, 0]"},
      {{0, 3}, "step 2 takes [1, 0], which is empty"},
      {{0, 1, 0}, "step 3 takes [0, 0], which is already gone"},
      {{0, 4}, "step 2 takes [1, 1], which is not in the row or column of [0, 0]"},
      {{0, 1, 4, 5}, "step 4 takes [1, 2], which has neither the shape nor the colour of [1, 1]"},
      {{0, 2}, "step 2 takes [0, 2], jumping over [0, 1]"},
      {{0, 1, 2, 5}, "it leaves 1 piece on the board"},
      {{}, "it leaves 5 pieces on the board"},
  };
  for (const auto& [cells, fault] : cases) EXPECT_EQ(level.replay(cells).fault, fault);
}

TEST(ChainLevel, TheRefereeRefusesOnlyAMoveThatGoesStraightBack) {
  const ChainLevel level(layout_from("reverse = false\nboard = ['00 00 00', '00 00 ..', '00 .. ..']"));
  EXPECT_EQ(level.replay({1, 2, 0}).fault, "step 3 takes [0, 0], reversing the move from [0, 1] to [0, 2]");
  EXPECT_EQ(level.replay({6, 0, 3}).fault, "step 3 takes [1, 0], reversing the move from [2, 0] to [0, 0]");
  EXPECT_EQ(level.replay({6, 0, 2, 1}).fault,
            "step 4 takes [0, 1], reversing the move from [0, 0] to [0, 2]");
  EXPECT_EQ(level.replay({2, 1, 0, 3, 4}).fault, "it leaves 1 piece on the board");
  EXPECT_EQ(level.replay({6, 3, 4, 1, 0, 2}).fault,
            "step 6 takes [0, 2], reversing the move from [0, 1] to [0, 0]");
  EXPECT_EQ(level.draw(nullptr).caption, "start anywhere, no reversing");
}

TEST(ChainLevel, DrawsShapesAndNumberedSteps) {
  const ChainLevel level(layout_from("start = [0, 2]\nboard = '13 .. 03'"));
  const Solution solution{2, 0};
  const Scene scene = level.draw(&solution);
  EXPECT_EQ(scene.caption, "start at [0, 2]");
  EXPECT_EQ(scene.tiles[0].text, "■3");
  EXPECT_EQ(scene.tiles[0].note, "2");
  EXPECT_EQ(scene.tiles[1].text, "");
  EXPECT_EQ(scene.tiles[2].note, "1");
}

TEST(ChainLevel, RefusesRowsThatAreNoLevel) {
  const ChainLevel level(layout_from("start = [0, 2]\nboard = '13 .. 03'"));
  const auto error_with = [&](std::string_view column, uint8_t byte) {
    Rows rows(level.columns());
    const RowWriter row{rows, rows.add_row()};
    level.store({2, 0}, row);
    row[column][0] = byte;
    Solution solution;
    return test::input_error([&] { level.load({rows, 0}, solution); });
  };
  EXPECT_EQ(error_with("board", 100), "no error");
  EXPECT_EQ(error_with("board", 101), "board: 101 is no piece");
  EXPECT_EQ(error_with("start", 1), "start: its cell holds no piece");
  EXPECT_EQ(error_with("solution", 3), "solution: it names a cell outside the board");
}

}  // namespace
}  // namespace levelmill::chain
