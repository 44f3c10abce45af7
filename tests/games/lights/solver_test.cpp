#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include "games/lights/solver/solver.h"
#include "tests/games/lights/support.h"

namespace levelmill::lights {
namespace {

struct Truth {
  std::optional<int64_t> par;
  uint64_t solutions = 0;
};

// Every way to press, as an odometer, through the referee.
Truth brute_force(const Level& level) {
  const Puzzle puzzle = *puzzle_of(level);
  const Rules& rules = puzzle.rules;
  Digits cells(puzzle.cells.begin(), puzzle.cells.end());
  Digits times(cells.size());
  Truth truth;
  for (int64_t presses = 0;;) {
    bool met = true;
    for (size_t cell = 0; cell < cells.size(); ++cell) {
      met = met && (puzzle.target[cell] == kAnyState || puzzle.target[cell] == cells[cell]);
    }
    if (met && presses < truth.par.value_or(INT64_MAX)) truth = {presses, 0};
    if (met && presses == truth.par) ++truth.solutions;
    for (size_t cell = 0;; ++cell) {
      if (cell == cells.size()) return truth;
      if (rules.is_locked(static_cast<int>(cell))) continue;
      referee::press(rules, static_cast<Cell>(cell), cells);
      ++presses;
      if (++times[cell] < rules.states) break;
      times[cell] = 0;
      presses -= rules.states;
    }
  }
}

void expect_replays(const Level& level, const Answer& answer) {
  ASSERT_TRUE(answer.solution);
  const Replay replay = level.replay(*answer.solution);
  EXPECT_EQ(replay.fault, "");
  EXPECT_EQ(replay.score, answer.score.value_or(replay.score));
}

// Gives how many of the methods took the level.
int expect_methods_agree(const Level& level, const Answer& expected) {
  int taken = 0;
  for (const std::string_view method : game().methods) {
    SCOPED_TRACE(method);
    test::input_error([&] {
      const Answer answer = solved(level, method, {.work = 3'000'000});
      if (!answer.proven()) return;
      ++taken;
      EXPECT_EQ(answer.score, expected.score);
      EXPECT_EQ(answer.solutions->to_string(), expected.solutions->to_string());
      if (expected.score) expect_replays(level, answer);
    });
  }
  return taken;
}

// Says whether the plain solver reached the level.
bool expect_plain_solver_agrees(const Level& level, const Answer& expected) {
  Budget budget({.work = 50'000'000, .memory_bytes = uint64_t{256} << 20});
  const Answer answer = level.solve_plainly(budget);
  if (!answer.proven()) return false;
  EXPECT_EQ(answer.solvable, expected.solvable);
  EXPECT_EQ(answer.score, expected.score);
  EXPECT_EQ(answer.solutions, expected.solutions);
  if (expected.score) expect_replays(level, answer);
  return true;
}

std::unique_ptr<Level> all_on(int side, int states = 2) {
  return read_level(
      print_level({.board = Board::rectangle(side, side), .states = states}, Digits(side * side, 1), {}));
}

TEST(LightsSolver, ConfirmsTheCases) {
  for (const char* file :
       {"lights", "lights-variants", "lights-six-states", "lights-wired", "lights-lines"}) {
    for (const Value& keys : test::cases(file)) {
      const Field claims(keys, file);
      SCOPED_TRACE(claims["name"].text());
      const auto level = read_level(keys);
      const Answer answer = solved(*level);
      ASSERT_TRUE(answer.proven());
      ASSERT_EQ(answer.solvable, claims["solvable"].boolean_or(true));
      if (!*answer.solvable) continue;
      EXPECT_EQ(answer.score, claims["par"].integer({}));
      if (claims["solutions"]) {
        EXPECT_EQ(answer.solutions->to_string(), claims["solutions"].text());
      }
      expect_replays(*level, answer);
      expect_methods_agree(*level, answer);
    }
  }
}

TEST(LightsSolver, MatchesBruteForceOnAnyRules) {
  Random random(1);
  constexpr std::pair<int, int> kSizes[] = {{3, 4}, {2, 4}, {2, 3}, {1, 5}, {2, 2}, {2, 2}, {2, 2}, {2, 2}};
  int taken = 0;
  for (int trial = 0; trial < 400; ++trial) {
    const int states = 2 + trial % 8;
    const auto level = random_level(random, kSizes[states - 2].first, kSizes[states - 2].second, states);
    SCOPED_TRACE(to_json(level->keys()));
    const Truth truth = brute_force(*level);
    const Answer answer = solved(*level);
    ASSERT_EQ(answer.solvable, truth.par.has_value());
    ASSERT_EQ(answer.score, truth.par);
    ASSERT_EQ(answer.solutions->saturated(), truth.solutions);
    if (truth.par) expect_replays(*level, answer);
    taken += expect_methods_agree(*level, answer);
    EXPECT_TRUE(expect_plain_solver_agrees(*level, answer));
  }
  EXPECT_GT(taken, 1100);
}

TEST(LightsSolver, MethodsAgreeOnLargerBoardsOnEveryTarget) {
  std::vector<Solution> solutions;
  test::on_every_target([&] {
    Random random(2);
    int taken = 0;
    for (size_t trial = 0; trial < 90; ++trial) {
      const int states = trial % 2 == 0 ? 2 : random.between(3, 9);
      const auto level = random_level(random, states == 2 ? 6 : 4, states == 2 ? 7 : 4, states);
      SCOPED_TRACE(to_json(level->keys()));
      const Answer answer = solved(*level, {}, {.work = 10'000'000});
      if (trial == solutions.size()) solutions.push_back(answer.solution.value_or(Solution{}));
      EXPECT_EQ(answer.solution.value_or(Solution{}), solutions[trial]);
      if (answer.proven()) taken += expect_methods_agree(*level, answer);
    }
    EXPECT_GT(taken, 240);
  });
}

TEST(LightsPlainSolver, ReachesLargeBoardsAndManyMonsters) {
  for (const char* toml :
       {"size = [19, 19]", "size = [40, 40]", "size = [9, 9]\ntoggle = 'lines'",
        "size = [6, 6]\nwrap = 'both'\nstates = 6", "size = [3, 60]\ngoal = 'trap'\nmonsters = 20",
        "grid = 'hex'\nradius = 4\ngoal = 'trap'\nmonsters = 6\nscramble = 'orbits'",
        "grid = 'hex'\nradius = 8\ngoal = 'trap'\nmonsters = 8"}) {
    SCOPED_TRACE(toml);
    const Set set(toml, {3, 12});
    const Block block = set.sample(0);
    ASSERT_GT(block.rows.size(), 0);
    const StoredLevel stored = set.load(block, 0);
    EXPECT_TRUE(expect_plain_solver_agrees(*stored.level, solved(*stored.level)));
  }
}

TEST(LightsPlainSolver, LeavesResultsOutPastItsBudget) {
  for (const Limits limits : {Limits{.work = 1'000'000}, Limits{.memory_bytes = 100'000}}) {
    Budget budget(limits);
    const Answer answer = all_on(39)->solve_plainly(budget);
    EXPECT_FALSE(answer.score || answer.solutions);
    EXPECT_LT(budget.spent(), 2'000'000);
  }
}

TEST(LightsSolver, BoundsAreTrueUnderAnyLimit) {
  Random random(3);
  int unproven = 0;
  for (int trial = 0; trial < 12; ++trial) {
    const auto level = random_level(random, {.board = Board::rectangle(30, 30)});
    const Answer truth = solved(*level);
    if (!*truth.solvable) continue;
    const Answer answer = solved(*level, {}, {.work = uint64_t{100} << trial});
    expect_replays(*level, answer);
    EXPECT_LE(answer.score_bound.value_or(0), *truth.score);
    EXPECT_EQ(answer.score.value_or(*truth.score), *truth.score);
    EXPECT_LE(answer.solutions_at_least.value_or(0), *truth.solutions);
    unproven += answer.score_bound > 0;
  }
  EXPECT_GT(unproven, 5);
}

TEST(LightsSolver, AMemoryLimitCoversTheSetUp) {
  // The footprints take 0.7 MB a copy, and the elimination 1.1 MB.
  const Rules rules{.board = Board::rectangle(1, 600), .toggle = Toggle::lines, .states = 9};
  const auto level = read_level(print_level(rules, Digits(600, 8), {}));
  for (const uint64_t bytes : {2'000'000, 3'500'000}) {
    const Answer answer = solved(*level, {}, {.memory_bytes = bytes});
    EXPECT_FALSE(answer.solvable);
    EXPECT_EQ(answer.score_bound, 1);
  }
  const Answer answer = solved(*level, {}, {.memory_bytes = 8'000'000});
  EXPECT_EQ(answer.score, 1);
  EXPECT_EQ(answer.solutions, Count(600));
}

TEST(LightsSolver, ResultsAreTrueUnderAnyMemoryLimit) {
  Random random(14);
  int proven = 0;
  int bounded = 0;
  for (int trial = 0; trial < 40; ++trial) {
    Rules rules{.board = Board::rectangle(5, 6), .states = 2 + trial % 5, .goal = Goal::trap};
    const auto level = random_level(random, rules);
    std::vector<Answer> answers;  // the small limits first, while nothing is prepared
    for (uint64_t bytes = 1000; bytes < 1'000'000; bytes *= 2)
      answers.push_back(solved(*level, {}, {.work = 300'000, .memory_bytes = bytes}));
    const Answer truth = solved(*level);
    for (const Answer& answer : answers) {
      EXPECT_EQ(answer.solvable.value_or(*truth.solvable), truth.solvable);
      if (!answer.solution) continue;
      expect_replays(*level, answer);
      EXPECT_LE(answer.score_bound.value_or(0), *truth.score);
      EXPECT_EQ(answer.score.value_or(*truth.score), truth.score);
      EXPECT_LE(answer.solutions_at_least.value_or(0), *truth.solutions);
      EXPECT_EQ(answer.solutions.value_or(*truth.solutions), truth.solutions);
      ++(answer.proven() ? proven : bounded);
    }
  }
  EXPECT_GT(proven, 100);
  EXPECT_GT(bounded, 5);
}

TEST(LightsSolver, BeyondReachGivesASolutionAndABound) {
  const auto level = all_on(47, 4);
  const Answer answer = solved(*level, {}, {.work = 50'000'000});
  EXPECT_FALSE(answer.proven());
  EXPECT_GE(answer.score_bound, 47 * 47 * 3 / 5);
  expect_replays(*level, answer);
}

TEST(LightsSolver, ProvesALowParWhereTheCosetIsHuge) {
  for (const int states : {2, 4, 6}) {
    const Rules rules{.board = Board::rectangle(30, 30, Grid::square, Wrap::both),
                      .toggle = Toggle::king,
                      .states = states};
    Digits cells(900);
    for (int times = 1; times < states; ++times) {
      for (const Cell cell : {3, 150, 477, 808}) referee::press(rules, cell, cells);
    }
    const Answer answer = solved(*read_level(print_level(rules, cells, {})), {}, {.work = 1'000'000'000});
    EXPECT_EQ(answer.method, "information-sets");
    EXPECT_EQ(answer.score, 4);
    EXPECT_EQ(answer.solutions, Count(1));
  }
}

TEST(LightsSolver, CountsPast64Bits) {
  // Each of 70 lights, three cells apart, is put out by any one of three presses.
  Rules rules{.board = Board::rectangle(1, 210), .goal = Goal::picture, .picture = Digits(210, kAnyState)};
  Count expected = 1;
  for (int light = 0; light < 70; ++light, expected *= 3) rules.picture[3 * light + 1] = 0;
  const auto level = read_level(print_level(rules, Digits(210, 1), {}));
  EXPECT_EQ(solved(*level).solutions, expected);
  EXPECT_TRUE(expect_plain_solver_agrees(*level, solved(*level)));
}

TEST(LightsSolver, CountsPast64BitsInOnePart) {
  // The lights are in the top row, and a bottom row that must stay dark ties them all together.
  constexpr int kLights = 70;
  constexpr int kColumns = 4 * kLights;
  Rules rules{.board = Board::rectangle(3, kColumns),
              .goal = Goal::picture,
              .picture = Digits(3 * size_t{kColumns}, kAnyState)};
  Digits cells(rules.picture.size());
  std::fill_n(rules.picture.begin() + 2 * ptrdiff_t{kColumns}, kColumns, 0);
  Count expected = 1;
  // Four presses put out each light, but the one below it spoils the bottom row.
  for (int light = 0; light < kLights; ++light, expected *= 3) {
    rules.picture[4 * light + 1] = 0;
    cells[4 * light + 1] = 1;
  }
  const Answer answer = solved(*read_level(print_level(rules, cells, {})), "trellis");
  EXPECT_EQ(answer.counters.at(0), (std::pair<std::string_view, uint64_t>{"parts", 1}));
  EXPECT_EQ(answer.score, kLights);
  EXPECT_EQ(answer.solutions, expected);
}

TEST(LightsSolver, GivesTheSameSolutionOnAnyThreadCount) {
  const tbb::global_control allow(tbb::global_control::max_allowed_parallelism, 7);
  const auto level = all_on(30);
  const Answer expected = solved(*level, "walsh");
  for (const int threads : {1, 7}) {
    EXPECT_EQ(tbb::task_arena(threads).execute([&] { return solved(*level, "walsh"); }).solution,
              expected.solution);
  }
}

TEST(LightsSolver, RefusesAMethodThatCannotTakeTheLevel) {
  EXPECT_NE(test::input_error([] { solved(*all_on(4, 3), "walsh"); }).find("two states"), std::string::npos);
}

}  // namespace
}  // namespace levelmill::lights
