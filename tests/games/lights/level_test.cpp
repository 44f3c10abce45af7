#include <set>

#include "board/motion.h"
#include "tests/games/lights/support.h"

namespace levelmill::lights {
namespace {

// The whole level after a motion and, where it wraps, a shift; with `padding` rows of # above where it does
// not.
std::unique_ptr<Level> moved(const Level& level, Motion motion, Point shift, int padding) {
  const Puzzle puzzle = *puzzle_of(level);
  const Board& board = puzzle.rules.board;
  const Grid grid = board.grid();
  const bool swapped = grid == Grid::square && motion.turns % 2 == 1;
  const Point period = swapped
                           ? Point{board.wraps_x() ? board.columns() : 0, board.wraps_y() ? board.rows() : 0}
                           : Point{board.wraps_y() ? board.rows() : 0, board.wraps_x() ? board.columns() : 0};
  constexpr int kFar = 30;  // moves any point here into the picture, and keeps the lattice
  std::vector<std::string> rows(period.y != 0 ? period.y : 2 * kFar + padding,
                                std::string(period.x != 0 ? period.x : 2 * kFar, kHole));
  for (size_t row = 1; grid == Grid::hex && row < rows.size(); row += 2) rows[row] += kHole;
  const Board canvas = [&] {
    std::vector<std::string> full = rows;
    for (std::string& row : full) std::ranges::fill(row, '.');
    return Board(grid, static_cast<Wrap>((period.x != 0 ? 1 : 0) + (period.y != 0 ? 2 : 0)), full);
  }();
  // Triangles turn about a corner, and the others about a cell.
  const Point pivot = grid == Grid::triangle ? Point{0, 0} : board.point(0);
  std::vector<Place> places;
  for (int cell = 0; cell < board.size(); ++cell) {
    const Point point = motion.apply(grid, board.point(cell) - pivot) + Point{kFar, kFar} +
                        (grid == Grid::square ? shift : Point{});
    places.push_back(canvas.place(canvas.at(point)));
    rows[places.back().row][places.back().column] = '.';
  }
  Rules rules = puzzle.rules;
  rules.board = Board(grid, canvas.wrap(), rows);
  const auto moved_cells = [&](std::span<const Cell> cells) {
    std::vector<Cell> result;
    for (const Cell cell : cells) result.push_back(rules.board.at(places[cell]));
    std::ranges::sort(result);
    return result;
  };
  const auto moved_digits = [&](std::span<const uint8_t> digits) {
    Digits result(digits.size());
    for (size_t cell = 0; cell < digits.size(); ++cell) result[rules.board.at(places[cell])] = digits[cell];
    return result;
  };
  for (Point& offset : rules.offsets) offset = motion.apply(grid, offset);
  rules.locked = moved_cells(puzzle.rules.locked);
  for (Wire& wire : rules.wiring) wire = {rules.board.at(places[wire.press]), moved_cells(wire.changes)};
  rules.picture = moved_digits(puzzle.rules.picture);
  return read_level(print_level(rules, moved_digits(puzzle.cells), moved_cells(puzzle.monsters)));
}

Digest id_of(const std::string& toml) { return read_level(toml.c_str())->id(); }

TEST(LightsLevel, IdsAndFeaturesAreTheSameInEveryPose) {
  Random random(9);
  for (int trial = 0; trial < 300; ++trial) {
    const Rules rules = random_rules(random, random.between(2, 5), random.between(2, 5),
                                     trial % 3 == 0 ? random.between(3, 6) : 2);
    const auto level = random_level(random, trial < 150 ? rules : with_random_wiring(random, rules));
    SCOPED_TRACE(to_json(level->keys()));
    const Answer answer = solved(*level);
    const std::vector<Motion> all = motions(puzzle_of(*level)->rules.board.grid());
    for (int copies = 0; copies < 3; ++copies) {
      const auto copy = moved(*level, random.pick(all), {random.between(0, 4), random.between(0, 4)}, copies);
      const Answer other = solved(*copy);
      ASSERT_EQ(copy->id(), level->id());
      ASSERT_EQ(other.score, answer.score);
      if (!answer.score) continue;
      ASSERT_EQ(copy->rate(other, RatingDepth::reasoned).features,
                level->rate(answer, RatingDepth::reasoned).features);
      ASSERT_EQ(copy->rate(other, RatingDepth::reasoned).techniques,
                level->rate(answer, RatingDepth::reasoned).techniques);
    }
  }
}

TEST(LightsLevel, IdsIgnoreHowALevelIsWritten) {
  const std::string board = "board = ['110', '010', '001']\n";
  const std::pair<std::string, std::string> alike[] = {
      {board, board + "toggle = [[1, 0], [0, 1], [0, -1], [-1, 0], [0, 0], [1, 0], [7, 7]]"},
      {board, board + "goal = ['000', '000', '000']\nstates = 2\ncentre = true\nlocked = []\nmonsters = []"},
      {board, "board = ['#####', '#110#', '#010#', '#001#']"},
      {board + "wrap = 'both'\ntoggle = 'lines'", board + "wrap = 'both'"},
      {board + "locked = [[0, 0], [1, 2]]", board + "locked = [[1, 2], [0, 0], [0, 0]]"},
      {board + "goal = 'trap'\nmonsters = [[0, 0]]",
       "board = ['011', '001', '110']\ngoal = ['?1?', '1 ? ?', '? ? ?']\nmonsters = [[0, 0]]"}};
  for (const auto& [a, b] : alike) EXPECT_EQ(id_of(a), id_of(b)) << b;
}

TEST(LightsLevel, IdsTellMeaningsApart) {
  std::set<Digest> ids;
  for (const char* keys :
       {"", "centre = false", "states = 3", "wrap = 'both'", "wrap = 'horizontal'", "wrap = 'vertical'",
        "grid = 'triangle'", "toggle = 'king'", "toggle = [[0, 1]]", "toggle = [[0, -1]]",
        "locked = [[0, 0]]", "locked = [[0, 2]]", "monsters = [[0, 0]]", "goal = ['000', '0?0', '000']",
        "goal = ['000', '010', '000']", "goal = 'trap'\nmonsters = [[0, 0]]",
        "goal = 'trap-exact'\nmonsters = [[0, 0]]"}) {
    EXPECT_TRUE(ids.insert(id_of(std::string("board = ['110', '010', '000']\n") + keys)).second) << keys;
  }
}

// Ids are fixed for good.
TEST(LightsLevel, GoldenIds) {
  const std::pair<const char*, const char*> golden[] = {
      {"board = ['00100', '00010', '10110', '11100', '11000']", "b69eff58da578748db1fb3fe14e9713a"},
      {"grid = 'hex'\ngoal = 'trap'\nmonsters = [[2, 2]]\nboard = ['100', '0110', '00110', '0100', '001']",
       "b07398bbe9eaaeb27b81ceb01cb664b1"},
      {"wrap = 'both'\nstates = 5\ntoggle = [[0, 1], [1, 2]]\nlocked = [[1, 2]]\nboard = ['1402', '0#30', "
       "'0001']",
       "94efd0fd093c6e7bbfb478b3dbdcfd63"},
      {"grid = 'triangle'\ncentre = false\ngoal = ['#1?0#', '01?10']\nboard = ['#011#', '10010']",
       "6b4ce83de156b67ed2eafb2746da49e9"}};
  for (const auto& [keys, id] : golden) EXPECT_EQ(id_of(keys).hex(), id);
}

TEST(LightsLevel, TheRefereeNamesTheFault) {
  const auto level = read_level("board = ['110', '100']\nlocked = [[1, 2]]");
  EXPECT_EQ(level->replay({0}).fault, "");
  EXPECT_EQ(level->replay({0, 1, 1}).score, 3);
  EXPECT_EQ(level->replay({}).fault, "it leaves 3 lights on");
  EXPECT_EQ(level->replay({0, 5, 5}).fault, "it presses [1, 2], which is locked");
  EXPECT_EQ(read_level("board = ['010']\ngoal = 'trap'\nmonsters = [[0, 1]]")->replay({0}).fault,
            "it leaves 1 cell short of the goal");
}

TEST(LightsLevel, NamesWhatIsWrong) {
  const std::pair<const char*, const char*> faults[] = {
      {"board = ['012']", "level:1: board: '2' in row 0 is not allowed; use digits 0 to 1"},
      {"board = ['01']\nstates = 10", "level:2: states: expected a whole number from 2 to 9"},
      {"board = ['01']\ntoggle = 'kings'", "level:2: toggle: 'kings' is not known; did you mean 'king'?"},
      {"board = ['01']\ntoggle = [1, 0]", "level:2: toggle: expected a list of [rows, columns] offsets"},
      {"board = ['01']\ngrid = 'hex'\ntoggle = 'king'", "level:3: toggle: only square grids"},
      {"board = ['01']\ngoal = ['0']", "level:2: goal: row 0 must have the length"},
      {"board = ['01']\ngoal = ['02']", "level:2: goal: '2' in row 0 is not allowed"},
      {"board = ['01']\ngoal = 'trapped'", "level:2: goal: 'trapped' is not known"},
      {"board = ['01']\ngoal = 'trap'", "monsters: goal = \"trap\" needs at least one monster"},
      {"board = ['0#']\nlocked = [[0, 1]]", "level:2: locked: the board has no cell [0, 1]"}};
  for (const auto& fault : faults) {
    const std::string message = test::input_error([&] { read_level(fault.first); });
    EXPECT_NE(message.find(fault.second), std::string::npos) << message;
  }
}

TEST(LightsLevel, RefusesARowThatIsNoLevel) {
  const auto frame = read_level("board = ['000']\nstates = 3");
  Rows rows(frame->columns());
  rows.add_row();
  Solution solution;
  const auto load = [&] { frame->load({rows, 0}, solution); };
  rows.column("board")[0][0] = 3;
  EXPECT_EQ(test::input_error(load), "its `board` holds a 3; the most is 2");
  rows.column("board")[0][0] = 64;
  EXPECT_EQ(test::input_error(load), "its `board` has bits past the last cell");
}

}  // namespace
}  // namespace levelmill::lights
