#include "tests/games/cards/support.h"

namespace levelmill::cards {
namespace {

const std::string kPublished =
    "rules = 'girls-like-robots'\nhand = { girl = 4, robot = 4, nerd = 3 }\nboard = ['N...', '....', '....']";

Replay replay_rows(const Level& level, const std::vector<std::string>& rows) {
  const Value picture = Value::list_of(rows);
  return level.replay(level.read_solution(Field(picture, "solution")));
}

// Each cell's score, on a board with every card fixed.
std::vector<std::string> notes_of(const std::string& toml) {
  const auto level = card_level(toml);
  const Answer answer = solve_by(*level);
  std::vector<std::string> notes;
  for (const Tile& tile : level->draw(&*answer.solution).tiles) notes.push_back(tile.note);
  return notes;
}

using Notes = std::vector<std::string>;

TEST(CardReferee, TheFirstScoreReplacesAndEveryAddIsAdded) {
  EXPECT_EQ(notes_of(R"(board = "BAB"
      [rules.card.a]
      base = 100
      when = [{ next_to = "b", at_least = 1, add = 1 }, { next_to = "b", at_least = 3, score = 50 },
              { all = [{ next_to = "b", at_most = 2 }, { next_to = "edge", at_least = 2 }], score = 20 },
              { next_to = "b", at_least = 1, score = 30 }, { next_to = "a", at_most = 0, add = 2 }]
      [rules.card.b]
      likes = { edge = 1, a = 10 })"),
            (Notes{"13", "23", "13"}));
}

TEST(CardReferee, UnhappinessLeavesOutItsOwnTerm) {
  // The middle cow is unhappy though its neighbour's misery cheers it up.
  EXPECT_EQ(notes_of("board = 'ACC'\nrules.card.a.base = -1\nrules.card.c.likes = { a = -1, unhappy = 5 }"),
            (Notes{"-1", "4", "5"}));
}

TEST(CardReferee, EachDirectionWithNoCellIsAnEdge) {
  const std::string rules = "\nrules.card.a.likes.edge = 1";
  EXPECT_EQ(notes_of("board = ['AA', 'A#']" + rules), (Notes{"2", "3", "3"}));
  EXPECT_EQ(notes_of("board = ['AA', 'AA']\nrules.neighbours = 'king'" + rules), Notes(4, "5"));
  EXPECT_EQ(notes_of("board = 'AAA'\nwrap = 'horizontal'" + rules), Notes(3, "2"));
  EXPECT_EQ(notes_of("board = ['AA', 'A']\ngrid = 'hex'" + rules), Notes(3, "4"));
  EXPECT_EQ(notes_of("board = 'AAA'\ngrid = 'triangle'" + rules), (Notes{"2", "1", "2"}));
}

TEST(CardReferee, SaysWhyALayoutIsNone) {
  const auto level = card_level(kPublished);
  EXPECT_EQ(replay_rows(*level, {"NGRN", "GRGR", "NGRN"}).fault, "");
  EXPECT_EQ(replay_rows(*level, {"GNRN", "GRGR", "NGRN"}).fault, "it lacks the nerd that is fixed at [0, 0]");
  EXPECT_EQ(replay_rows(*level, {"NGGN", "GRGR", "NGRN"}).fault, "it places 5 of girl, and the hand has 4");
  EXPECT_EQ(replay_rows(*level, {"NG.N", "GRGR", "NGRN"}).fault,
            "it leaves 1 cell empty with cards still in the hand");
}

TEST(CardLevel, ItsKeysReadBackAsTheSameLevel) {
  Random random(5);
  for (int round = 0; round < 200; ++round) {
    const CardLevel level(random_puzzle(random, 5, 25));
    const Value keys = level.keys();
    const auto again = game().read(Field(keys, "keys"));
    ASSERT_EQ(again->keys(), keys);
    ASSERT_EQ(again->id(), level.id());
  }
}

TEST(CardLevel, APaddedPictureLargerThanAnyBoardFitsAPack) {
  const std::string padding(200, '#');
  const auto level = card_level(
      fmt::format("rules = 'girls-like-robots'\nhand.girl = 2\nboard = ['{0}..', '{0}R.']", padding));
  const Solution solution = *solve_by(*level).solution;
  Rows rows(level->columns());
  level->store(solution, {rows, rows.add_row()});
  const Value frame = level->frame();
  Solution loaded;
  EXPECT_EQ(game().read(Field(frame, "frame"))->load({rows, 0}, loaded)->keys(), level->keys());
  EXPECT_EQ(loaded, solution);
}

TEST(CardRules, APathIsReadBesideTheFileThatNamesIt) {
  const Value keys = parse_toml(
      "rules = '../rules/girls-like-robots.toml'\nhand = { girl = 4, robot = 4, nerd = 3 }\nboard = ['n...', "
      "'....', '....']",
      "level");
  EXPECT_EQ(game().read(Field(keys, test::source_path("configs/levels/any.toml")))->keys(),
            card_level(kPublished)->keys());
}

TEST(CardRules, BadInputNamesItsCause) {
  const std::string rest = "\nhand = {}\nboard = '..'";
  const std::pair<std::string, std::string> wrongs[] = {
      {"rules = 'girls-like-robot'" + rest, "did you mean 'girls-like-robots'"},
      {"rules = '.'" + rest, "there is no file"},
      {"rules.card.a.likes.b = 1" + rest, "rules.card.a.likes.b: the rules have no card 'b'"},
      {"rules.card.a.base = 100001" + rest, "from -100000 to 100000"},
      {"rules.card = { ant = {}, ape = {} }" + rest, "'A' is the letter of ant too"},
      {"rules.card.a.letter = '#'" + rest, "give one letter"},
      {"rules.card.edge = {}" + rest, "another name"},
      {"rules.card = {}" + rest, "give 1 to 32"},
      {"rules.card.a.when = [{ next_to = 'a', score = 1 }]" + rest, "give at_least, at_most or both"},
      {"rules.card.a.when = [{ next_to = 'a', at_least = 1 }]" + rest, "exactly one of score and add"},
      {"rules.card.a.when = [{ next_to = 'unhappy', at_least = 1, add = 1 }]" + rest,
       "Allowed here: a, empty or edge"},
      {"rules.card.a = {}\nwrap = 'horizontal'" + rest, "three cells or more"},
      {"rules = { neighbours = 'king', card.a = {} }\ngrid = 'hex'" + rest, "need a square grid"},
      {"rules.card.a = {}\nhand.a = -1\nboard = '.'", "hand.a: expected a whole number from 0"},
      {"rules.card.a = {}\nboard = '.'", "hand: this key is missing"},
      {"rules.card.a = {}\nhand = {}\nboard = 'B'", "A for a"},
      {"rules.card.a = {}\nhand = {}\nboard = '" + std::string(1025, '.') + "'", "the limit is 1024"},
  };
  for (const auto& [toml, cause] : wrongs) {
    const std::string message = test::input_error([&text = toml] { card_level(text); });
    EXPECT_NE(message.find(cause), std::string::npos) << message;
  }
}

}  // namespace
}  // namespace levelmill::cards
