// Wirings, and the goals "on" and "same".
#include <set>

#include "board/symmetry.h"
#include "games/lights/flip.h"
#include "tests/games/lights/support.h"

namespace levelmill::lights {
namespace {

Answer by_every_press_set(const Level& level) {
  const Rules& rules = puzzle_of(level)->rules;
  Answer answer{.solutions = 0};
  Digits times(rules.board.size());
  do {
    const Replay replay = level.replay(listed(times));
    if (!replay.fault.empty() || replay.score > answer.score.value_or(INT32_MAX)) continue;
    answer.solutions = replay.score == answer.score ? *answer.solutions + 1 : 1;
    answer.score = replay.score;
  } while (count_up(times, rules.states));
  return answer;
}

TEST(LightsWiring, EveryMethodAgreesWithTryingEveryPressSet) {
  Random random(31);
  int with_ties = 0;
  for (int trial = 0; trial < 320; ++trial) {
    const int states = 2 + trial % 8;
    const int columns = states == 2 ? 5 : states <= 4 ? 3 : 2;
    const auto level =
        random_level(random, with_random_wiring(random, random_rules(random, 2, columns, states)));
    SCOPED_TRACE(to_json(level->keys()));
    const Answer truth = by_every_press_set(*level);
    with_ties += truth.solutions > 1;
    Budget unlimited;
    std::vector<Answer> answers{solved(*level), level->solve_plainly(unlimited)};
    for (const std::string_view method : {"enumerate", "trellis"}) answers.push_back(solved(*level, method));
    for (const Answer& answer : answers) {
      ASSERT_EQ(answer.score, truth.score) << answer.method;
      ASSERT_EQ(answer.solutions, truth.solutions) << answer.method;
      ASSERT_EQ(answer.score ? level->replay(*answer.solution).fault : "", "");
    }
    ASSERT_LE(solved(*level, "", {.memory_bytes = 1}).score_bound.value_or(0),
              truth.score.value_or(INT32_MAX));
  }
  EXPECT_GT(with_ties, 40);
}

TEST(LightsWiring, AWiringThatEqualsAToggleHasItsId) {
  Random random(32);
  for (int trial = 0; trial < 200; ++trial) {
    const auto level = random_level(random, random.between(2, 5), random.between(2, 5), 2);
    const Puzzle puzzle = *puzzle_of(*level);
    Rules wired = puzzle.rules;
    wired.toggle = Toggle::sides;
    wired.centre = true;
    for (int cell = 0; cell < wired.board.size(); ++cell)
      wired.wiring.push_back({static_cast<Cell>(cell), puzzle.rules.changed_by(cell)});
    ASSERT_EQ(read_level(print_level(wired, puzzle.cells, puzzle.monsters))->id(), level->id())
        << to_json(level->keys());
  }
}

// By Burnside's lemma: the mirror keeps 2^5 of the 2^9 matrices.
TEST(LightsWiring, IdsTellEveryWiringOfThreeCellsApart) {
  std::set<Digest> ids;
  Digits matrix(9);
  do {
    Rules rules{Board::rectangle(1, 3)};
    for (Cell press = 0; press < 3; ++press)
      rules.wiring.push_back({press, listed(std::span(matrix).subspan(3 * press, 3))});
    ids.insert(read_level(print_level(rules, Digits{1, 0, 1}, {}))->id());
  } while (count_up(matrix, 2));
  EXPECT_EQ(ids.size(), (512 + 32) / 2);
}

TEST(LightsWiring, OnIsAPictureOfOnesAndSameIsNeither) {
  const auto id = [](const std::string& goal) {
    return read_level(("board = ['110']\ngoal = " + goal).c_str())->id();
  };
  EXPECT_EQ(id("'on'"), id("['111']"));
  EXPECT_EQ((std::set{id("'on'"), id("'off'"), id("'same'")}).size(), 3);
}

TEST(LightsWiring, NamesWhatIsWrong) {
  const std::pair<std::string, const char*> faults[] = {
      {"'random'", "only a job's set can draw one"},
      {"[[0, 0]]", "expected a table such as"},
      {"[{press = [0, 0]}]", "give both `press` and `changes`"},
      {"[{press = [0, 0], change = []}]", "did you mean 'changes'"},
      {"[{press = [0, 0], changes = [[0, 2]]}]", "the board has no cell [0, 2]"},
      {"[{press = [0, 1], changes = []}, {press = [0, 1], changes = []}]", "[0, 1] is wired twice"}};
  for (const auto& fault : faults) {
    const std::string message =
        test::input_error([&] { read_level(("board = ['01']\nwiring = " + fault.first).c_str()); });
    EXPECT_NE(message.find(fault.second), std::string::npos) << message;
  }
}

TEST(LightsWiring, EnumerationFindsEveryBoardThatCanBeSolved) {
  Random random(33);
  for (int trial = 0; trial < 60; ++trial) {
    Rules rules = with_random_wiring(random, random_rules(random, 2, trial % 3 == 0 ? 4 : 2, 2 + trial % 3));
    if (rules.is_trap()) rules.goal = Goal::on;
    const Range pars = trial % 2 == 0 ? Range{1, 1} : Range{1, 100};
    std::map<Digest, int64_t> truth;
    Digits cells(rules.board.size());
    do {
      const auto level = read_level(print_level(rules, cells, {}));
      const std::optional<int64_t> par = solved(*level).score;
      if (par && pars.contains(*par)) truth[level->id()] = *par;
    } while (count_up(cells, rules.states));
    const Value keys = print_level(rules, cells, {});
    const Set set(Field(keys, "job"), pars);
    ASSERT_EQ(set.generator->plan().impossible.empty() ? set.enumerated() : decltype(truth){}, truth)
        << to_json(keys);
  }
}

TEST(LightsWiring, AFlipIdReadsBackAsItsLevel) {
  Random random(34);
  for (int trial = 0; trial < 200; ++trial) {
    Rules rules{Board::rectangle(random.between(3, 5), random.between(3, 5))};
    rules.toggle = static_cast<Toggle>(random.below(5));
    rules.centre = random.below(2) == 0;
    if (trial % 2 == 0) rules = with_random_wiring(random, rules);
    rules.goal = Goal::off;
    const auto level = random_level(random, rules);
    const std::string id = flip_game_id(*level);
    const auto copy = read_level(read_flip_game_id(Field(Value(id), "ids")));
    ASSERT_EQ(flip_game_id(*copy), id);
    if (trial % 2 == 1) {
      ASSERT_EQ(copy->id(), level->id()) << id;
    }
  }
}

TEST(LightsWiring, ARandomWiringKeepsItsReachItsRangeAndTheSymmetry) {
  const Set set(
      "size = [4, 5]\nwiring = 'random'\ntoggle = 'king'\nwires = [2, 3]\nsymmetry = 'left-right'\nlocked = "
      "[[0, 2]]");
  const Block block = set.sample(0);
  ASSERT_GT(block.rows.size(), 10);
  std::set<std::string> wirings;
  const auto mirrored = [](Cell cell) { return static_cast<Cell>(cell / 5 * 5 + 4 - cell % 5); };
  for (size_t row = 0; row < block.rows.size(); ++row) {
    const StoredLevel stored = set.load(block, row);
    const Rules& rules = puzzle_of(*stored.level)->rules;
    wirings.insert(to_json(Field(stored.level->keys(), "")["wiring"].value()));
    ASSERT_EQ(rules.wiring.size(), 19);
    for (const Wire& wire : rules.wiring) {
      ASSERT_EQ(std::ranges::count(wire.changes, wire.press), 1);
      ASSERT_TRUE((Range{3, 4}.contains(std::ssize(wire.changes))));
      for (const Cell cell : wire.changes) {
        ASSERT_LE(std::max(std::abs(cell / 5 - wire.press / 5), std::abs(cell % 5 - wire.press % 5)), 1);
        ASSERT_EQ(std::ranges::count(rules.changed_by(mirrored(wire.press)), mirrored(cell)), 1);
      }
    }
  }
  EXPECT_EQ(wirings.size(), block.rows.size());
}

TEST(LightsWiring, ASetNamesWhatIsWrong) {
  const std::pair<std::string, const char*> faults[] = {
      {"size = [3, 3]\nwires = 2", "it needs wiring = \"random\""},
      {"size = [3, 3]\nwiring = 'randm'", "did you mean 'random'"},
      {"size = [3, 3]\nwiring = 'random'\nwires = 5", "no press reaches more than 4"},
      {"size = [17, 17]\nwiring = 'random'", "the limit for a random wiring is 256"},
      {"size = [3, 3]\nwiring = [{press = [0, 0], changes = [[1, 1]]}]\nsymmetry = 'left-right'",
       "It has: none, diagonal"}};
  for (const auto& fault : faults) {
    const std::string message = test::input_error([&] { Set set(fault.first); });
    EXPECT_NE(message.find(fault.second), std::string::npos) << message;
  }
}

}  // namespace
}  // namespace levelmill::lights
