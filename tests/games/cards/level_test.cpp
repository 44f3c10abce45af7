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
    const CardLevel level(random_puzzle(random, 5, 25, 4, static_cast<Extras>(round % 2)));
    const Value keys = level.keys();
    const auto again = game().read(Field(keys, "keys"));
    ASSERT_EQ(again->keys(), game().read(Field(again->keys(), "again"))->keys());
    ASSERT_TRUE(round % 2 == 1 || again->keys() == keys);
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
      {"rules.card.a.neighbours = 'knigt'" + rest, "did you mean 'knight'"},
      {"rules.card.a.neighbours = { steps = 1, box = 1 }" + rest, "exactly one of steps and box"},
      {"rules.card.a.neighbours = { steps = 33 }" + rest, "from 1 to 32"},
      {"rules.card.a.neighbours = [0, 1]" + rest, "an offset as [rows, columns]"},
      {"rules.card.a.neighbours = 'row'\ngrid = 'hex'" + rest, "needs a square grid"},
      {"rules.card.a.each = [{ next_to = [], add = 1 }]" + rest, "a list of one or more"},
      {"rules.card.a.each = [{ next_to = 'a' }]" + rest, "add: this key is missing"},
      {"rules.card.a.needs = [{ next_to = 'a' }]" + rest, "give at_least, at_most or both"},
      {"rules.card.a.from_edge = true" + rest, "it needs connected"},
      {"rules.card.a.cost = -1" + rest, "cost: expected a whole number from 0"},
      {"rules.card.a = {}\nbudget = -1" + rest, "budget: expected a whole number from 0"},
      {"rules.card.a = {}\nrules.terrain.hill.letter = '.'" + rest, "other than . and #"},
      {"rules.card.a = {}\nrules.terrain.hill.only = ['b']" + rest, "the rules have no card 'b'"},
      {"rules.card.a = {}\nrules.terrain.hill = {}\nterrain = 'H'" + rest, "the length and the #"},
      {"rules.card.a = {}\nterrain = 'H.'" + rest, "the rules have no terrain"},
      {"rules.card.a.base = 100000\nrules.terrain.hill.times = 100000\nterrain = 'H.'\nboard = 'AA'",
       "could add up to 10,000,100,000, and the limit is 1,300,000,000"},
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

TEST(CardReferee, CountsEachPlaceOfAnAreaOnce) {
  const auto centre_sees = [](const std::string& area, const std::string& more = "") {
    return notes_of(
        fmt::format("board = ['AAAAA', 'AAA#A', 'AAAAA']\nrules.card.a = {{ neighbours = {}, likes = {{ a = "
                    "1, edge = 100 }} }}\n{}",
                    area, more))[7];
  };
  EXPECT_EQ(centre_sees("'corners'"), "4");
  EXPECT_EQ(centre_sees("'knight'"), "404");
  EXPECT_EQ(centre_sees("{ steps = 2 }"), "309");
  EXPECT_EQ(centre_sees("{ box = 2 }"), "1113");
  EXPECT_EQ(centre_sees("{ box = 2 }", "wrap = 'both'"), "113");
  EXPECT_EQ(centre_sees("[[0, 0], [0, 1], [0, 2], [0, -3], [0, 5]]", "wrap = 'horizontal'"), "101");
  EXPECT_EQ(centre_sees("'row'"), "3");
  EXPECT_EQ(centre_sees("'lines'"), "5");
}

TEST(CardReferee, TerrainActsLastAndDecidesWhoIsUnhappy) {
  EXPECT_EQ(notes_of(R"(board = "ACA"
      terrain = "H.P"
      rules.card.a = { base = 9, when = [{ next_to = "c", at_least = 1, score = 1 }] }
      rules.card.c.likes.unhappy = 7
      rules.terrain = { hill = { add.a = 2, times = 3 }, pit.add.a = -2 })"),
            (Notes{"9", "7", "-1"}));
}

TEST(CardReferee, NamesTheCardAndTheRuleThatALayoutBreaks) {
  const auto level = card_level(R"(
      board = [".....", ".....", ".....", "....."]
      terrain = ["M....", ".....", ".....", "....."]
      hand = { house = 3, road = 9, water = 9 }
      optional = true
      budget = 9
      [rules]
      card.house = { cost = 4, needs = [{ next_to = ["road", "water"], area = { steps = 2 }, at_least = 1 }] }
      card.road = { connected = "group", from_edge = true }
      card.water = { connected = "path", from_edge = true }
      terrain.marsh.only = ["road", "water"])");
  const std::pair<std::vector<std::string>, std::string> layouts[] = {
      {{".....", ".....", ".....", "....."}, ""},
      {{"R.H..", "R..WW", "...WW", "....H"}, ""},
      {{"HR...", ".....", ".....", "....."},
       "the house at [0, 0] stands on marsh, which takes only road or water"},
      {{"R..H.", ".....", ".....", "....."},
       "the house at [0, 3] needs at least 1 road or water within 2 steps, and has 0"},
      {{"RHH..", "H....", ".....", "....."}, "the cards that it places cost 12, and the budget is 9"},
      {{"R.R..", ".....", ".....", "....."},
       "road must be one connected group, and the road at [0, 2] is not joined to the road at [0, 0]"},
      {{".....", ".RR..", ".....", "....."},
       "road must be one connected group from an edge, and the road at [1, 1] is not joined to one"},
      {{".WWW.", ".W.W.", ".....", "....."},
       "water must be one connected path from an edge, and no walk from an edge visits the water at [0, 1] "
       "and the 4 "
       "others joined to it once each"},
  };
  for (const auto& [rows, fault] : layouts) EXPECT_EQ(replay_rows(*level, rows).fault, fault);
}

TEST(CardLevel, APackRowKeepsEveryRule) {
  Random random(24);
  for (int round = 0; round < 100; ++round) {
    const Value keys = print_puzzle(random_puzzle(random, 5, 25, 4, Extras::all));
    const auto level = game().read(Field(keys, "keys"));
    const std::vector<Kind>& fixed = dynamic_cast<const CardLevel&>(*level).puzzle().fixed;
    Rows rows(level->columns());
    level->store({fixed.begin(), fixed.end()}, {rows, rows.add_row()});
    Solution loaded;
    const auto frame = game().read(Field(level->frame(), "frame"));
    ASSERT_EQ(frame->load({rows, 0}, loaded)->keys(), level->keys());
    ASSERT_EQ(frame->pack_format(), 2);
  }
}

TEST(CardLevel, AsksForPackFormat2OnlyWhereFormat1LacksSomething) {
  const auto format_of = [](const std::string& more, size_t cells = 256) {
    const auto level = card_level(
        fmt::format("hand.a = 1\nboard = '#{}'\nrules.card.a = {{}}\n{}", std::string(cells, '.'), more));
    EXPECT_EQ(game().read(Field(level->frame(), "frame"))->pack_format(), level->pack_format()) << more;
    return level->pack_format();
  };
  EXPECT_EQ(format_of("optional = false\nrules.neighbours.box = 1"), 1);
  EXPECT_EQ(format_of("", 257), 2);
  for (const char* more :
       {"optional = true", "budget = 5", "rules.neighbours = 'row'", "rules.terrain.hill = {}",
        "rules.card.b.cost = 1", "rules.card.b.neighbours = 'king'", "rules.card.b.connected = 'group'",
        "rules.card.b.each = { next_to = 'a', add = 1 }",
        "rules.card.b.needs = { next_to = 'a', at_most = 1 }",
        "rules.card.b.when = { next_to = ['a', 'b'], at_least = 1, add = 1 }",
        "rules.card.b.when = { next_to = 'a', distinct = true, at_least = 1, add = 1 }"}) {
    EXPECT_EQ(format_of(more), 2) << more;
  }
}

TEST(CardLevel, ItsPictureShowsTerrainAndBudget) {
  const auto level = card_level(
      "board = 'A..'\nterrain = 'h.H'\nhand.a = 2\noptional = true\nbudget = 3\nrules.card.a.cost = 2\n"
      "rules.terrain = { hill = {}, unused = {} }");
  EXPECT_EQ(draw_text(level->draw(nullptr), Colour::off),
            "  optional hand: 2 a (A, cost 2); budget 3; terrain: hill (H)\n"
            "             terrain:\n"
            "  A . .      H · H\n");
}

}  // namespace
}  // namespace levelmill::cards
