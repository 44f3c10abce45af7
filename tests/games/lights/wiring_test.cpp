// Wirings, and the goals "on" and "same".
#include <set>

#include "games/lights/solver/solver.h"
#include "tests/games/lights/support.h"

namespace levelmill::lights {
namespace {

// Steps to the next list of digits; false after the last.
bool count_up(Digits& digits, int states) {
  return std::ranges::any_of(digits, [&](uint8_t& digit) { return (digit = (digit + 1) % states) != 0; });
}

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

}  // namespace
}  // namespace levelmill::lights
