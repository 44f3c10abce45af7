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
  for (Place place; place.row < board.columns(); ++place.row) {
    for (place.column = 0; place.column < board.rows(); ++place.column) {
      if (source(place) == kNoCell) continue;
      rows[place.row][place.column] = '.';
      fixed.push_back(puzzle.fixed[source(place)]);
    }
  }
  const auto wrap = static_cast<Wrap>((board.wraps_y() ? 1 : 0) + (board.wraps_x() ? 2 : 0));
  return {puzzle.rules, Board(Grid::square, wrap, rows), fixed, puzzle.hand};
}

TEST(CardId, IsFixedForGood) {
  EXPECT_EQ(card_id("rules = 'girls-like-robots'\nhand = { girl = 4, robot = 4, nerd = 3 }\nboard = ['N...', "
                    "'....', '....']"),
            "8221a4ac8db3a0a56cb02a47752a85ba");
  EXPECT_EQ(card_id("rules = 'girls-like-robots-full'\ngrid = 'hex'\nhand = { girl = 4, cow = 1 }\nboard = "
                    "['..', '.R.', '.P']"),
            "1c308259c2a81e9274e7327329588ed8");
}

TEST(CardId, AndRatingIgnoreThePose) {
  Random random(6);
  for (int round = 0; round < 80; ++round) {
    const Puzzle puzzle = random_puzzle(random, 4, 8);
    if (puzzle.board.grid() != Grid::square) continue;
    const CardLevel level(puzzle);
    const CardLevel moved(transposed_and_shifted(puzzle));
    ASSERT_EQ(level.id(), moved.id()) << to_json(level.keys());
    const Rating rating = level.rate(solve_by(level));
    const Rating moved_rating = moved.rate(solve_by(moved));
    EXPECT_EQ(rating.features, moved_rating.features);
    EXPECT_EQ(rating.medals, moved_rating.medals);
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

}  // namespace
}  // namespace levelmill::cards
