#include <set>

#include "tests/games/cards/support.h"

namespace levelmill::cards {
namespace {

std::string card_id(const std::string& toml) { return card_level(toml)->id().hex(); }

// Square grids only. Shifted by one cell along each axis that wraps.
Puzzle transposed_and_shifted(const Puzzle& puzzle) {
  const Board& board = puzzle.board;
  const auto source = [&](Place place) {
    return board.at(Point{place.column + (board.wraps_y() ? 1 : 0), place.row + (board.wraps_x() ? 1 : 0)});
  };
  std::vector<std::string> rows(board.columns(), std::string(board.rows(), kHole));
  std::vector<Kind> fixed;
  std::vector<uint8_t> terrain;
  for (Place place; place.row < board.columns(); ++place.row) {
    for (place.column = 0; place.column < board.rows(); ++place.column) {
      if (source(place) == kNoCell) continue;
      rows[place.row][place.column] = '.';
      fixed.push_back(puzzle.fixed[source(place)]);
      if (!puzzle.terrain.empty()) terrain.push_back(puzzle.terrain[source(place)]);
    }
  }
  const auto wrap = static_cast<Wrap>((board.wraps_y() ? 1 : 0) + (board.wraps_x() ? 2 : 0));
  auto rules = std::make_shared<Rules>(*puzzle.rules);
  for (Area& area : rules->areas) {
    if (area.shape == Area::Shape::row || area.shape == Area::Shape::column)
      area.shape = area.shape == Area::Shape::row ? Area::Shape::column : Area::Shape::row;
    for (Point& offset : area.offsets) std::swap(offset.y, offset.x);
    std::ranges::sort(area.offsets);
  }
  return {rules,        Board(Grid::square, wrap, rows), fixed, puzzle.hand, terrain, puzzle.optional,
          puzzle.budget};
}

TEST(CardId, IsFixedForGood) {
  EXPECT_EQ(card_id("rules = 'girls-like-robots'\nhand = { girl = 4, robot = 4, nerd = 3 }\nboard = ['N...', "
                    "'....', '....']"),
            "8221a4ac8db3a0a56cb02a47752a85ba");
  EXPECT_EQ(card_id("rules = 'girls-like-robots-full'\ngrid = 'hex'\nhand = { girl = 4, cow = 1 }\nboard = "
                    "['..', '.R.', '.P']"),
            "1c308259c2a81e9274e7327329588ed8");
  EXPECT_EQ(test::level_from(case_named("cards-rules", "group, areas, distinct, path, terrain"))->id().hex(),
            "de1f50df354fb2f969dcea9f51bd5df5");
  EXPECT_EQ(test::level_from(case_named("cards-rules", "areas, distinct, each, budget, needs"))->id().hex(),
            "8fbf83edf8bf3618db5504357c7a0295");
}

TEST(CardId, AndRatingIgnoreThePose) {
  Random random(6);
  for (int round = 0; round < 160; ++round) {
    const Puzzle puzzle = random_puzzle(random, 4, 8, 4, static_cast<Extras>(round % 2));
    if (puzzle.board.grid() != Grid::square) continue;
    const CardLevel level(puzzle);
    const CardLevel moved(transposed_and_shifted(puzzle));
    ASSERT_EQ(level.id(), moved.id()) << to_json(level.keys());
    const Answer answer = solve_by(level);
    if (!answer.solution) continue;
    for (const RatingDepth depth : {RatingDepth::basic, RatingDepth::reasoned}) {
      const Rating rating = level.rate(answer, depth);
      const Rating moved_rating = moved.rate(solve_by(moved), depth);
      EXPECT_EQ(rating.features, moved_rating.features);
      EXPECT_EQ(rating.medals, moved_rating.medals);
    }
  }
}

TEST(CardId, IgnoresNotation) {
  EXPECT_EQ(card_id(R"(board = "A.."
                       hand = { a = 2, b = 1 }
                       rules.card.a.likes.b = 1
                       rules.card.b.when = [{ next_to = "a", at_least = 1, add = 2 }, { next_to = "edge", at_most = 2, add = 1 }])"),
            card_id(R"(board = ["####", "#..x"]
                       grid = "square"
                       hand = { B = 1, a = 99, unused = 0 }
                       [rules]
                       neighbours = "sides"
                       card.unused.likes.a = 5
                       card.B.when = [{ all = [{ next_to = "edge", at_least = 0, at_most = 2 }], add = 1 },
                                      { next_to = "unused", at_least = 1, score = 9 },
                                      { next_to = "a", at_least = 1, at_most = 4, add = 2 }]
                       card.a = { letter = "x", base = 0, likes = { a = 0, b = 1, empty = 3, unused = 1 } })"));
}

TEST(CardId, TellsMeaningsApart) {
  const std::string rules = "rules.card.b = {}\nrules.card.a.likes.b = 1\n";
  const std::string hand = "hand = { a = 1, b = 1 }\n";
  const std::string board = "board = 'A...'\n";
  const std::string first = "{ next_to = 'a', at_least = 1, score = 1 }";
  const std::string second = "{ next_to = 'b', at_least = 1, score = 2 }";
  const std::string levels[] = {
      rules + hand + board,
      rules + hand + "board = '.A..'",
      rules + hand + "board = 'B...'",
      rules + hand + "board = 'A#...'",
      rules + "hand = { a = 2, b = 1 }\n" + board,
      rules + hand + board + "wrap = 'horizontal'",
      rules + hand + board + "grid = 'hex'",
      rules + hand + board + "rules.neighbours = 'king'",
      rules + hand + board + "rules.card.a.base = 1",
      rules + hand + board + "rules.card.a.likes.empty = 1",
      rules + hand + board + "rules.card.a.likes.edge = 1",
      rules + hand + board + "rules.card.a.likes.unhappy = 1",
      rules + hand + board + fmt::format("rules.card.a.when = [{}, {}]", first, second),
      rules + hand + board + fmt::format("rules.card.a.when = [{}, {}]", second, first),
  };
  std::set<std::string> ids;
  for (const std::string& level : levels) EXPECT_TRUE(ids.insert(card_id(level)).second) << level;
}

const std::string kAntAndBee = "board = ['A...', '....']\nhand = { a = 2, b = 2 }\nrules.card.b.base = 1\n";

TEST(CardId, IgnoresRulesThatChangeNothing) {
  const std::string likes = "rules.card.a.likes.b = 1\n";
  for (const std::string& keys : {
           likes + "rules.neighbours.steps = 1",
           likes + "rules.neighbours = [[0, 1], [1, 0], [0, -1], [-1, 0], [0, 0]]",
           likes + "rules.neighbours = 'knight'\nrules.card.a.neighbours = 'sides'",
           likes + "rules.card.b.neighbours = 'row'\noptional = false",
           likes + "rules.card.a.cost = 2\nbudget = 4",
           likes + "rules.card.a.cost = 2",
           likes + "rules.card.a.needs = { next_to = 'b', at_most = 4 }",
           likes + "rules.card.c = { connected = 'path', each = { next_to = 'a', area = 'lines', add = 1 } }",
           likes + "rules.terrain.hill.times = 2\nterrain = ['....', '....']",
           likes + "rules.terrain.lawn.only = ['a', 'b']\nterrain = ['.L..', '....']",
           std::string("rules.card.a.each = { next_to = 'b', add = 1 }"),
       }) {
    EXPECT_EQ(card_id(kAntAndBee + keys), card_id(kAntAndBee + likes)) << keys;
  }
  EXPECT_EQ(card_id(kAntAndBee + likes + "rules.neighbours.box = 1"),
            card_id(kAntAndBee + likes + "rules.neighbours = 'king'"));
  EXPECT_EQ(card_id(kAntAndBee + R"(terrain = ["..HM", "...."]
                    rules.terrain = { hill.times = 2, marsh.only = "b" }
                    rules.card.a.each = [{ next_to = ["a", "b"], area = "row", add = 1 }, { next_to = "b", area = "knight", add = 2 }])"),
            card_id(kAntAndBee + R"(terrain = ["..^~", "...."]
                    rules.terrain = { bog = { letter = "~", only = ["b"] }, peak = { letter = "^", times = 2 } }
                    rules.card.a = { neighbours = "knight", likes.b = 2, each = [
                        { next_to = "b", area = "row", add = 1 }, { next_to = "a", area = "row", add = 1 }] })"));
}

TEST(CardId, TellsEveryKindOfRuleApart) {
  const std::string each = "rules.card.a.each = { add = 1, next_to = ";
  const std::string hill = "rules.card.a = {}\nterrain = ['.H..', '....']\nrules.terrain.hill.";
  std::set<std::string> ids;
  for (const std::string& keys : std::vector<std::string>{
           "rules.card.a = {}",
           "rules.card.a = {}\noptional = true",
           "rules.card.a.cost = 1\noptional = true\nbudget = 0",
           "rules.card.a.cost = 1\noptional = true\nbudget = 1",
           "rules.card.a.cost = 2\noptional = true\nbudget = 1",
           "rules.card.a.connected = 'group'",
           "rules.card.a.connected = 'path'",
           "rules.card.a = { connected = 'path', from_edge = true }",
           "rules.card.a.needs = { next_to = 'b', at_least = 1 }",
           "rules.card.a.needs = { next_to = 'b', at_most = 1 }",
           "rules.card.a.needs = { next_to = 'b', at_least = 9 }",
           each + "'b' }",
           each + "['a', 'b'] }",
           each + "['a', 'b'], distinct = true }",
           each + "'b', area = 'row' }",
           each + "'b', area = 'column' }",
           each + "'b', area = 'corners' }",
           each + "'b', area = [[0, 1]] }",
           each + "'b', area = [[0, -1]] }",
           hill + "times = 2",
           hill + "add.a = 2",
           hill + "add.b = 2",
           hill + "only = 'a'",
           "rules.card.a = {}\nterrain = ['..H.', '....']\nrules.terrain.hill.times = 2",
       }) {
    EXPECT_TRUE(ids.insert(card_id(kAntAndBee + keys)).second) << keys;
  }
}

}  // namespace
}  // namespace levelmill::cards
