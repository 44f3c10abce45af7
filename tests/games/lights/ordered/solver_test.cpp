// Each method and each bound, against breadth-first search by the referee's moves.
#include "tests/games/lights/ordered/support.h"

namespace levelmill::lights::ordered {
namespace {

void expect_answer(const OrderedLevel& level, const Answer& answer, const Answer& truth) {
  EXPECT_EQ(answer.solvable, truth.solvable);
  EXPECT_EQ(answer.score, truth.score);
  EXPECT_EQ(answer.solutions, truth.solutions);
  if (!answer.solution) return;
  EXPECT_EQ(level.replay(*answer.solution).fault, "");
  EXPECT_EQ(std::ssize(*answer.solution), answer.score);
}

void expect_no_false_claim(const Answer& answer, const Answer& truth) {
  EXPECT_EQ(answer.solvable.value_or(*truth.solvable), truth.solvable);
  EXPECT_TRUE(!answer.score || answer.score == truth.score);
  EXPECT_LE(answer.score_bound.value_or(0), truth.score.value_or(INT64_MAX));
  EXPECT_EQ(answer.solutions.value_or(*truth.solutions), truth.solutions);
  EXPECT_LE(answer.solutions_at_least.value_or(0), *truth.solutions);
}

// False where the plain solver does not finish.
bool check_against_plain(const OrderedLevel& level, uint64_t plain_work) {
  SCOPED_TRACE(to_json(level.keys()));
  Budget budget({.work = plain_work});
  const Answer truth = level.solve_plainly(budget);
  if (!truth.solvable) return false;
  expect_answer(level, solved_by(level, Method::both), truth);
  expect_answer(level, solved_by(level, Method::breadth_first), truth);
  const Answer deep = solved_by(level, Method::deepening, {.work = *truth.solvable ? 1U << 24 : 1U << 19});
  expect_no_false_claim(deep, truth);
  if (truth.score.value_or(INT64_MAX) <= 6) expect_answer(level, deep, truth);
  for (const Limits& limits : {Limits{.work = 0}, Limits{.work = 1 << 19, .memory_bytes = 4000}})
    expect_no_false_claim(solved_by(level, Method::both, limits), truth);
  const Answer uncounted = solved_by(level, Method::both, {}, {.most_solutions = 0});
  expect_no_false_claim(uncounted, truth);
  EXPECT_EQ(uncounted.score, truth.score);
  return true;
}

// LEVELMILL_TEST_ROUNDS makes the random tests so many times as long.
int rounds(int usual) {
  const char* factor = std::getenv("LEVELMILL_TEST_ROUNDS");
  return usual * (factor == nullptr ? 1 : std::stoi(factor));
}

TEST(LitOnly, AgreesWithPlainSearch) {
  Random random(1);
  int checked = 0;
  for (int round = 0; round < rounds(300); ++round) {
    const int states = round % 2 == 0 ? 2 : random.between(3, kMaxStates);
    const int rows = states == 2 ? random.between(1, 3) : random.between(1, 2);
    const int columns = random.between(2, states == 2 ? 4 : (states < 5 ? 3 : 4 - rows));
    checked += check_against_plain(random_lit_level(random, rows, columns, states), 1 << 21);
  }
  EXPECT_GT(checked, rounds(250));
}

TEST(LitOnly, AgreesWithPlainSearchOnALargeBoard) {
  Random random(2);
  int checked = 0;
  for (int round = 0; round < rounds(20); ++round) {
    const Rules rules{.board = Board::rectangle(9, 10), .states = 2 + round % 2};
    Digits cells(rules.board.size());
    for (int press = 0; press < (4 - round % 2) * (rules.states - 1); ++press) {
      const int undone = press / (rules.states - 1);
      referee::press(rules, 53 + (round * (undone + 1) + undone * undone) % 23, cells);
    }
    Value keys = print_level(rules, cells, {});
    checked += check_against_plain(ordered_level(keys.set("lit_only", true)), 1 << 23);
  }
  EXPECT_GT(checked, rounds(8));
}

// These need many more presses than they would in any order.
TEST(LitOnly, AgreesWithBreadthFirstSearchOnSparseBoards) {
  Random random(7);
  int longer = 0;
  for (int round = 0; round < rounds(40); ++round) {
    const Rules rules{round % 2 == 0 ? Board::rectangle(3, 4) : Board::rectangle(2, 7)};
    Digits cells(rules.board.size());
    for (int light = 0; light < 1 + round % 3; ++light) cells[random.below(cells.size())] = 1;
    Value keys = print_level(rules, cells, {});
    const Answer unordered = solved(*read_level(keys));
    if (!unordered.score) continue;
    const OrderedLevel level = ordered_level(keys.set("lit_only", true));
    SCOPED_TRACE(to_json(keys));
    const Answer truth = solved_by(level, Method::breadth_first);
    expect_answer(level, solved_by(level, Method::deepening, {.work = 1 << 30}), truth);
    longer += truth.score >= *unordered.score + 4;
  }
  EXPECT_GT(longer, 0);
}

TEST(LitOnly, OneFurtherPressMayFreeTwoComponents) {
  const OrderedLevel level = ordered_level("lit_only = true\nboard = ['0001', '0100', '0001']");
  Budget budget;
  expect_answer(level, solved_by(level, Method::deepening), level.solve_plainly(budget));
}

// Presses that are far apart can come in any order.
TEST(LitOnly, CountsPastAnyWord) {
  for (const int presses : {34, 35, 70}) {
    const Rules rules{Board::rectangle(30, 30)};
    Digits cells(rules.board.size());
    Count orders = 1;
    for (int press = 0; press < presses; ++press) {
      referee::press(rules, (1 + press / 10 * 3) * 30 + 1 + press % 10 * 3, cells);
      orders *= press + 1;
    }
    Value keys = print_level(rules, cells, {});
    Value locked;
    locked.append(Value::List{29, 29});
    keys.set("locked", locked).set("lit_only", true);
    const OrderedLevel level = ordered_level(keys);
    expect_answer(level, solved(level), {.solvable = true, .score = presses, .solutions = orders});
  }
}

TEST(LitOnly, ProvesThatNoPressCanBeLast) {
  for (const char* rule : {"goal = 'on'", "centre = false"}) {
    const Rules rules{Board::rectangle(8, 8)};
    Value keys = parse_toml(rule, "level");
    keys.set("lit_only", true).set("board", print_digits(rules.board, Digits(64, 1)));
    Digits cells(64, keys.find("goal") != nullptr ? 1 : 0);
    referee::press(ordered_level(keys).position().arena.rules(), 27, cells);
    keys.set("board", print_digits(rules.board, cells));
    EXPECT_EQ(solved_by(ordered_level(keys), Method::deepening, {.work = 1 << 20}).solvable, false);
  }
}

// Every direction from a press to a monster, with every pattern of sides about it.
TEST(MovingMonsters, StepAsTheRefereeSays) {
  for (const Board& board : {Board::hexagon(5), Board::rectangle(9, 9)}) {
    Rules rules{board};
    for (int cell = 0; cell < board.size(); ++cell) rules.wiring.push_back({static_cast<Cell>(cell), {}});
    Referee referee(rules, {.monsters_move = true});
    const Exits exits(board);
    const auto monster = static_cast<Cell>(board.size() / 2);
    for (unsigned open = 0; open < 1U << board.side_steps(0).size(); ++open) {
      Play start{Digits(board.size()), {monster}};
      for (size_t side = 0; side < Exits::kSides; ++side)
        start.cells[exits.sides(monster)[side]] = ~open >> side & 1;
      for (int press = 0; press < board.size(); ++press) {
        Play play = start;
        referee.press(play, press);
        ASSERT_EQ(exits.choice(monster, exits.sector(monster, press), open), play.monsters[0]);
      }
    }
  }
}

TEST(MovingMonsters, AgreeWithPlainSearch) {
  Random random(3);
  int checked = 0;
  for (int round = 0; round < rounds(300); ++round)
    checked +=
        check_against_plain(random_chase(random, random.between(1, 4), random.between(2, 4), 5), 1 << 21);
  EXPECT_GT(checked, rounds(200));
}

// Here monsters are far enough apart for the bound on first presses.
TEST(MovingMonsters, AgreeWithPlainSearchOnLongBoards) {
  Random random(4);
  int checked = 0;
  for (int round = 0; round < rounds(150); ++round)
    checked +=
        check_against_plain(random_chase(random, random.between(1, 2), random.between(12, 20), 4), 1 << 22);
  EXPECT_GT(checked, rounds(60));
}

TEST(MovingMonsters, MayRunToTheEndOfTheirRange) {
  const OrderedLevel level = ordered_level(R"(
    toggle = "knight"
    centre = false
    locked = [[0, 1], [0, 4], [0, 6], [0, 8], [1, 0], [1, 1], [1, 6]]
    goal = "trap"
    monsters = [[0, 5], [1, 1]]
    monsters_move = true
    board = ["100000000110010010", "0011001010111111#0"])");
  EXPECT_TRUE(check_against_plain(level, 1 << 22));
}

TEST(MovingMonsters, AgreeWithBreadthFirstSearchAtEveryWidth) {
  Random random(5);
  for (const int side : {8, 9, 12, 23}) {
    int checked = 0;
    for (int round = 0; round < rounds(8); ++round) {
      const OrderedLevel level = random_chase(random, side, side, 2);
      SCOPED_TRACE(to_json(level.keys()));
      const Question question{.pars = {0, side < 20 ? 2 : 1}};
      const Answer wide = solved_by(level, Method::breadth_first, {}, question);
      const Answer deep = solved_by(level, Method::deepening, {}, question);
      if (question.pars.contains(wide.score.value_or(-1))) {
        expect_answer(level, deep, wide);
        ++checked;
      } else if (wide.solvable != false) {
        EXPECT_EQ(deep.score_bound, question.pars.high + 1);
      }
    }
    EXPECT_GT(checked, 0) << side;
  }
}

}  // namespace
}  // namespace levelmill::lights::ordered
