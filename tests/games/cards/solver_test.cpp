#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include <set>

#include "games/cards/layout.h"
#include "tests/games/cards/support.h"

namespace levelmill::cards {
namespace {

void expect_best(const Level& level, const Answer& answer, int64_t perfect, const Count& solutions) {
  ASSERT_TRUE(answer.proven());
  EXPECT_EQ(answer.score, perfect);
  EXPECT_EQ(answer.solutions->to_string(), solutions.to_string());
  const Replay replay = level.replay(*answer.solution);
  EXPECT_EQ(replay.fault, "");
  EXPECT_EQ(replay.score, perfect);
}

void expect_true_bounds(const Level& level, const Answer& answer, int64_t perfect) {
  ASSERT_FALSE(answer.proven());
  const Replay replay = level.replay(*answer.solution);
  EXPECT_EQ(replay.fault, "");
  EXPECT_LE(replay.score, perfect);
  EXPECT_NE(answer.score.has_value(), answer.score_bound.has_value());
  EXPECT_GE(answer.score_bound.value_or(perfect), perfect);
  EXPECT_EQ(answer.score.value_or(perfect), perfect);
}

TEST(CardSolver, ConfirmsTheCases) {
  for (const std::string file : {"cards", "cards-large"}) {
    for (const Value& keys : test::cases(file)) {
      const Field field(keys, file);
      SCOPED_TRACE(field["name"].text());
      const auto level = test::level_from(keys);
      const Answer answer = solve_by(*level, {.histogram = bool(field["histogram"])});
      expect_best(*level, answer, field["perfect"].integer({}), field["solutions"].count());
      if (!field["histogram"]) continue;
      Histogram claimed;
      for (const auto& [score, count] : field["histogram"].entries())
        claimed.emplace_back(std::stoi(std::string(score)), count.count());
      std::ranges::sort(claimed);
      EXPECT_EQ(answer.histogram, claimed);
    }
  }
}

void expect_truth(const Level& level, const Answer& answer, const Histogram& truth) {
  if (!truth.empty()) return expect_best(level, answer, truth.back().first, truth.back().second);
  EXPECT_EQ(answer.solvable, false);
  EXPECT_EQ(answer.solutions, Count(0));
  EXPECT_FALSE(answer.score || answer.score_bound || answer.solution);
}

void expect_best_listed(const Level& level, const Answer& answer, size_t wanted, const Histogram& truth) {
  std::vector<int64_t> scores;
  for (const auto& [score, count] : truth) scores.insert(scores.begin(), count.saturated(), score);
  ASSERT_EQ(answer.listed.size(), std::min(wanted, scores.size()));
  std::set<Solution> seen;
  for (size_t place = 0; place < answer.listed.size(); ++place) {
    const auto& [score, solution] = answer.listed[place];
    EXPECT_EQ(score, scores[place]);
    EXPECT_EQ(level.replay(solution).fault, "");
    EXPECT_EQ(level.replay(solution).score, score);
    EXPECT_TRUE(seen.insert(solution).second);
  }
}

TEST(CardSolver, EachMethodAgreesWithBruteForce) {
  Random random(1);
  for (int round = 0; round < 800; ++round) {
    const Puzzle puzzle =
        random_puzzle(random, 4, round % 8 < 2 ? 7 : 5, 4, round % 2 == 0 ? Extras::none : Extras::all);
    const CardLevel level(puzzle);
    SCOPED_TRACE(to_json(level.keys()));
    const Histogram truth = brute_force(level, puzzle);
    Count layouts;
    for (const auto& entry : truth) layouts += entry.second;
    for (const std::string_view method : {"", "sweep", "full-sweep", "search"}) {
      SCOPED_TRACE(method);
      const size_t wanted = 1 + random.below(12);
      const Answer answer = solve_by(level, {.method = method, .histogram = true, .list = wanted});
      expect_truth(level, answer, truth);
      expect_best_listed(level, answer, wanted, truth);
      EXPECT_EQ(answer.histogram, truth);
      EXPECT_EQ(solve_by(level, {.method = method, .count = false}).score, answer.score);
      ASSERT_EQ(answer.layouts.value_or(layouts), layouts);
    }
  }
}

TEST(CardSolver, MethodsAgreeOnBoardsPastBruteForce) {
  Random random(2);
  test::on_every_target([&] {
    for (int round = 0; round < 40; ++round) {
      const CardLevel level(round % 2 == 0 ? random_puzzle(random, 5, 12, 3)
                                           : random_puzzle(random, 4, 10, 3, Extras::all));
      SCOPED_TRACE(to_json(level.keys()));
      const Answer full = solve_by(level, {"full-sweep"});
      const Histogram truth = *full.solvable ? Histogram{{*full.score, *full.solutions}} : Histogram{};
      for (const std::string_view method : {"sweep", "search"})
        expect_truth(level, solve_by(level, {method}), truth);
    }
  });
}

// Every like is the largest that the rules allow, so every margin of the 16-bit table and the 32-bit lanes is
// strained, on as many crossing pairs as the plain solver can follow.
TEST(CardSolver, ExtremePointsOnWideFrontiersAgreeWithThePlainSolver) {
  Random random(6);
  for (int round = 0; round < 24; ++round) {
    auto rules = std::make_shared<Rules>();
    const int kinds = 2 + round % 2;
    if (round % 4 < 2) rules->areas[0].shape = Area::Shape::box;
    const auto extreme = [&] {
      return (kMaxPoints - random.between(0, 1)) * (random.below(2) == 0 ? 1 : -1);
    };
    for (int kind = 0; kind < kinds; ++kind) {
      Scoring scoring{.base = extreme()};
      for (const int subject : {0, 1, kinds - 1, int{kEdge}}) scoring.likes[subject] = extreme();
      if (round % 3 == 2 && kind == 0) {
        const Condition several{{kind_set(1)}, 2};
        scoring.whens.assign(round % 2 == 0 ? kMaxWhens : 1, {{several}, Effect::add, extreme()});
      }
      const char letter = static_cast<char>('A' + kind);
      rules->cards.push_back({std::string(1, letter), letter, scoring});
      rules->by_name.push_back(kind);
    }
    const int side =
        (kinds == 2 ? 10 : 5) - (round % 3 == 2 ? 6 / kinds : 0) - (round % 3 == 2 && kinds == 2 ? 2 : 0);
    Puzzle puzzle{rules, Board::rectangle(side + 1, side)};
    puzzle.fixed.assign(puzzle.board.size(), kEmpty);
    for (int kind = 0; kind < kinds; ++kind) puzzle.hand[kind] = kind == 0 ? side : puzzle.board.size();
    const CardLevel level(puzzle);
    SCOPED_TRACE(to_json(level.keys()));
    Budget budget;
    const Answer plain = level.solve_plainly(budget);
    ASSERT_TRUE(plain.proven());
    expect_best(level, solve_by(level), *plain.score, *plain.solutions);
    // Too little memory for the table of a wide board, so the strips take it.
    const Answer cramped = solve_by(level, {"sweep"}, {.memory_bytes = 1 << 19});
    if (cramped.proven()) expect_best(level, cramped, *plain.score, *plain.solutions);
    EXPECT_GE(cramped.score_bound.value_or(*plain.score), *plain.score);
  }
}

// These are wide enough for strips to be widened above a floor, and for beams to find the layouts.
TEST(CardSolver, ProvesTheWideAndFamousCases) {
  const std::pair<std::string, std::string> cases[] = {
      {"cards-wide", "16x16, three kinds"}, {"cards-wide", "7x7, six kinds, panic"},
      {"cards-wide", "14x14, cane"},        {"cards-wide", "hex radius 5, five kinds"},
      {"cards-famous", "cane, 16x16"},      {"cards-real", "river, 12x5"}};
  for (const auto& [file, name] : cases) {
    SCOPED_TRACE(name);
    const Value keys = case_named(file, name);
    const Field field(keys, file);
    const auto level = test::level_from(keys);
    const Answer answer = solve_by(*level, {.count = bool(field["solutions"])});
    EXPECT_EQ(answer.score, field["perfect"].integer({}));
    EXPECT_EQ(level->replay(*answer.solution).fault, "");
    EXPECT_EQ(level->replay(*answer.solution).score, answer.score);
    if (field["solutions"]) expect_best(*level, answer, *answer.score, field["solutions"].count());
  }
}

TEST(CardSolver, AnyEndOfTheBudgetLeavesTrueBounds) {
  const auto level = test::level_from(case_named("cards-wide", "14x14, cane"));
  for (uint64_t work = 1 << 12; work < 1 << 22; work += work / 2)
    expect_true_bounds(*level, solve_by(*level, {}, {.work = work}), 147);
}

// With so little memory, terms stay automata, and products give way to the search.
TEST(CardSolver, IsExactWhereTermsAreTooLargeForDiagrams) {
  Random random(5);
  int proven = 0;
  for (int round = 0; round < 200; ++round) {
    const Puzzle puzzle = random_puzzle(random, 4, 6, 3, Extras::all);
    const CardLevel level(puzzle);
    SCOPED_TRACE(to_json(level.keys()));
    const Answer answer = solve_by(level, {round % 2 == 0 ? "sweep" : "search"}, {.memory_bytes = 200'000});
    if (!answer.proven()) continue;
    expect_truth(level, answer, brute_force(level, puzzle));
    ++proven;
  }
  EXPECT_GT(proven, 150);
}

TEST(CardSolver, TakesMoreCountersThanAHandHolds) {
  std::string keys = "board = ['....', '....']\n";
  for (int kind = 0; kind < kMaxKinds; ++kind) {
    keys += fmt::format("hand.k{0} = 2\nrules.card.k{0} = {{ letter = '{1}', base = {0} }}\n", kind,
                        static_cast<char>(kind < 26 ? 'a' + kind : '0' + kind - 26));
  }
  const auto level = card_level(keys);
  expect_best(*level, solve_by(*level), 2 * (31 + 30 + 29 + 28), 2520);  // 8! / 2^4
}

TEST(CardSolver, CountsPast128Bits) {
  std::string board;
  for (int row = 0; row < 40; ++row) board += "....\n";
  const auto level = card_level(
      "rules.card = { a = { base = 1 }, b = {} }\nhand = { a = 80, b = 80 }\nboard = '''" + board + "'''");
  const Count choose_80_of_160 = *Count::parse("92045125813734238026462263037378063990076729140");
  const Answer answer = solve_by(*level, {.histogram = true});
  expect_best(*level, answer, 80, choose_80_of_160);
  EXPECT_EQ(answer.layouts, choose_80_of_160);
  EXPECT_EQ(answer.histogram, (Histogram{{80, choose_80_of_160}}));
}

TEST(CardSolver, HistogramOfALargeLevelSumsToItsLayouts) {
  const auto level = test::level_from(case_named("cards-large", "5x5, three kinds"));
  const Answer answer = solve_by(*level, {.histogram = true});
  Count layouts;
  for (const auto& entry : *answer.histogram) layouts += entry.second;
  EXPECT_EQ(layouts, Count(26'293'088'250));  // 25! / (9! 8! 8!)
  EXPECT_EQ(answer.histogram->back(), (std::pair<int64_t, Count>(58, 80)));
}

TEST(CardSolver, ALimitLeavesALayoutAndATrueBound) {
  for (const std::string name : {"6x6, random rules A", "8x8, three kinds, panic", "8x8, five kinds"}) {
    SCOPED_TRACE(name);
    const Value keys = case_named("cards-large", name);
    const auto level = test::level_from(keys);
    const int64_t perfect = *keys.find("perfect")->as<int64_t>();
    for (const Limits& limits : {Limits{.work = 0}, Limits{.work = 100'000}, Limits{.seconds = 0}}) {
      expect_true_bounds(*level, solve_by(*level, {}, limits), perfect);
    }
    expect_true_bounds(*level, solve_by(*level, {"sweep"}, {.memory_bytes = 50'000}), perfect);
  }
}

TEST(CardSolver, SearchesWhereASweepHasNoMemory) {
  const auto level = card_level(
      "rules = 'girls-like-robots'\nhand = { girl = 6, robot = 5, nerd = 5 }\nboard = ['....', '....', "
      "'....', '....']");
  const Answer roomy = solve_by(*level);
  const Answer cramped = solve_by(*level, {}, {.memory_bytes = 100});
  EXPECT_EQ(roomy.method, "sweep");
  EXPECT_EQ(cramped.method, "search");
  expect_best(*level, cramped, *roomy.score, *roomy.solutions);
}

TEST(CardSolver, GivesOneAnswerOnAnyThreadCount) {
  const tbb::global_control allowed(tbb::global_control::max_allowed_parallelism, 3);
  for (const Value& keys :
       {case_named("cards-large", "6x6, five kinds"), case_named("cards-wide", "7x7, six kinds, panic")}) {
    const auto level = test::level_from(keys);
    const Answer one = tbb::task_arena(1).execute([&] { return solve_by(*level); });
    const Answer many = tbb::task_arena(3).execute([&] { return solve_by(*level); });
    EXPECT_EQ(one.solution, many.solution);
    EXPECT_EQ(one.counters, many.counters);
  }
}

TEST(CardSolver, DecidesEveryFixedPathAsTheRefereeDoes) {
  Random random(9);
  int legal = 0;
  constexpr int kRounds = 300;
  for (int round = 0; round < kRounds; ++round) {
    std::string board;
    for (int cell = 0; cell < 25; ++cell) {
      board += random.below(8) == 0 ? 'F' : 'R';
      if (cell % 5 == 4) board += '\n';
    }
    const auto level = card_level("hand = { river = 0 }\nboard = '''\n" + board +
                                  "'''\nrules.card.river = { connected = 'path' }\nrules.card.farm = {}\n");
    const Puzzle& puzzle = dynamic_cast<const CardLevel&>(*level).puzzle();
    const bool is_path = level->replay({puzzle.fixed.begin(), puzzle.fixed.end()}).fault.empty();
    ASSERT_EQ(solve_by(*level).solvable, is_path) << board;
    legal += is_path ? 1 : 0;
  }
  EXPECT_GT(legal, 0);
  EXPECT_LT(legal, kRounds);
}

TEST(CardLayout, KeepsTheRefereesScoreThroughSwaps) {
  Random random(4);
  for (int round = 0; round < 200; ++round) {
    const Puzzle puzzle = random_puzzle(random, 6, 36);
    const Problem problem(puzzle);
    std::vector<Kind> cards;
    for (int kind = 0; kind < problem.kinds(); ++kind) cards.insert(cards.end(), problem.stock[kind], kind);
    Layout layout(problem);
    layout.deal(std::span(cards).first(layout.free_cells()));
    for (int swap = 0; swap < 30; ++swap) {
      layout.swap_if(random.between(0, layout.free_cells() - 1), random.between(0, layout.places() - 1), -1);
    }
    Solution solution;
    for (const Kind kind : layout.kinds()) solution.push_back(problem.original[kind]);
    const Replay replay = CardLevel(puzzle).replay(solution);
    EXPECT_EQ(replay.fault, "");
    ASSERT_EQ(replay.score, layout.score()) << to_json(print_puzzle(puzzle));
  }
}

}  // namespace
}  // namespace levelmill::cards
