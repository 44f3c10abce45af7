// The compiled model, its scorers and the annealer, against the referee.
#include <ranges>

#include "games/cards/anneal.h"
#include "games/cards/layout.h"
#include "games/cards/layout_count.h"
#include "games/cards/legal_layouts.h"
#include "games/cards/referee.h"
#include "tests/games/cards/support.h"

namespace levelmill::cards {
namespace {

Solution in_rule_kinds(const Problem& problem, std::span<const Kind> kinds) {
  Solution solution;
  for (const Kind kind : kinds) solution.push_back(problem.original[kind]);
  return solution;
}

TEST(CardModel, ScoresAndViolationsFollowTheRefereeThroughChanges) {
  Random random(21);
  int legal = 0;
  int illegal = 0;
  for (int round = 0; round < 300; ++round) {
    const Puzzle puzzle = random_puzzle(random, 5, 25, 4, Extras::all);
    SCOPED_TRACE(to_json(print_puzzle(puzzle)));
    const Problem problem(puzzle);
    if (problem.free_cells.empty()) continue;
    const auto walk_test = static_cast<WalkTest>(round % 2);
    const bool has_path = std::ranges::count(problem.scorings, Connected::path, &Scoring::connected) > 0;
    Dice dice(Digest{1, random.next()});
    SoftLayout layout(problem, walk_test);
    layout.deal(Dealer(problem).deal(dice), random);
    for (int move = 0; move < 60; ++move) {
      layout.swap(random.pick(problem.free_cells), random.pick(problem.free_cells));
      layout.replace(random.pick(problem.free_cells), random.below(problem.kinds()));
      if (!layout.rescore()) continue;
      layout.violates_at_most(layout.violation() + 2, random) ? layout.keep() : layout.undo();

      const Solution solution = in_rule_kinds(problem, layout.kinds());
      int64_t score = 0;
      int64_t magnitude = 0;
      for (const int64_t points : card_scores(puzzle, solution)) {
        score += points;
        magnitude += std::abs(points);
      }
      // A ground keeps no points for the cards that it forbids.
      const auto is_allowed = [&](int cell) {
        return contains(problem.ground(cell).allowed, layout.kinds()[cell]);
      };
      if (std::ranges::all_of(std::views::iota(0, puzzle.board.size()), is_allowed)) {
        ASSERT_EQ(layout.score(), score);
        ASSERT_LE(magnitude, problem.magnitude);
      }
      const bool is_legal = replay(puzzle, solution).fault.empty();
      ++(is_legal ? legal : illegal);
      // With a path, each test may err to one side.
      const bool may_differ = has_path && is_legal == (walk_test == WalkTest::sufficient);
      ASSERT_TRUE(may_differ || is_legal == (layout.violation() == 0));
    }
  }
  EXPECT_GT(std::min(legal, illegal), 1000);
}

TEST(CardModel, WideAreasMatchTheRefereeOnEveryGrid) {
  for (const std::string shape :
       {"grid = 'hex'", "grid = 'triangle'", "wrap = 'both'", "wrap = 'vertical'"}) {
    for (const int steps : {1, 2, 3, 5, kMaxReach}) {
      const auto level = card_level(fmt::format(
          "{}\nboard = {}\nrules.neighbours.steps = {}\nrules.card.a.likes = {{ a = 1, edge = 20 }}", shape,
          shape == "grid = 'hex'" ? "['AAAA', 'AA#AA', 'AAAAAA', 'AAAAA']"
                                  : "['#AAAAA', 'AAA#AA', 'AAAAAA', 'AAAAAA']",
          steps));
      const Puzzle& puzzle = dynamic_cast<const CardLevel&>(*level).puzzle();
      const Problem problem(puzzle);
      const Neighbourhood& area = problem.areas[0];
      const std::vector<int64_t> scores = card_scores(puzzle, Solution(puzzle.fixed.size(), 0));
      for (int cell = 0; cell < puzzle.board.size(); ++cell)
        ASSERT_EQ(std::ssize(area.cells(cell)) + 20 * area.edges(cell), scores[cell]) << shape << steps;
    }
  }
}

TEST(CardModel, CountsTheLayoutsOfLargeBoards) {
  Random random(22);
  for (int round = 0; round < 40; ++round) {
    const int cells = random.between(0, 45);
    std::vector<int> stock{cells / 2, cells - cells / 2};
    for (int more = random.between(0, 5); more > 0; --more)
      stock.push_back(random.below(2) == 0 ? int{stock.back()} : std::min(cells, random.between(0, 60)));
    std::vector<Count> ways(cells + 1);  // by how many cells the kinds so far fill
    ways[0] = 1;
    for (const int cards : stock) {
      for (int filled = cells; filled >= 0; --filled) {
        Count choices = ways[filled];
        for (int more = 1; more <= std::min(cards, cells - filled); ++more) {
          choices = choices * (cells - filled - more + 1) / more;
          ways[filled + more] += choices;
        }
      }
    }
    ASSERT_EQ(count_layouts(stock, cells), ways[cells]);
  }
  Count all = 1;
  for (int cell = 0; cell < kMaxBoardCells; ++cell) all *= kMaxKinds + 1;
  std::vector<int> stock(kMaxKinds + 1, kMaxBoardCells);
  --stock[0];
  EXPECT_EQ(count_layouts(stock, kMaxBoardCells) + 1, all);
}

TEST(CardAnnealer, FindsTheBestLegalLayoutOfEachSmallCase) {
  for (const Value& keys : test::cases("cards-rules")) {
    SCOPED_TRACE(to_json(*keys.find("name")));
    const Puzzle puzzle = read_puzzle(Field(keys, "case"));
    const Problem problem(puzzle);
    Budget budget;
    const std::optional<Found> found = anneal(problem, 20'000, budget);
    ASSERT_EQ(found.has_value(), keys.find("perfect") != nullptr);
    if (!found) continue;
    const Replay replayed = replay(puzzle, in_rule_kinds(problem, found->kinds));
    EXPECT_EQ(replayed.fault, "");
    EXPECT_EQ(replayed.score, found->score);
    EXPECT_EQ(Value(found->score), *keys.find("perfect"));
  }
}

TEST(CardAnnealer, JoinsFixedCardsWithAnExactHandAndIsRepeatable) {
  for (const std::string rule : {"group", "path"}) {
    const auto level = card_level(fmt::format(
        "rules.card = {{ road.connected = '{}', tree.likes.tree = 1 }}\nhand = {{ road = 19, tree = 60 }}\n"
        "board = ['R........', {} '........R']",
        rule, "'.........', '.........', '.........', '.........', '.........', '.........', '.........',"));
    const Problem problem(dynamic_cast<const CardLevel&>(*level).puzzle());
    Budget budget;
    const std::optional<Found> found = anneal(problem, 100'000, budget);
    ASSERT_TRUE(found) << rule;
    EXPECT_EQ(level->replay(in_rule_kinds(problem, found->kinds)).fault, "");
    EXPECT_EQ(anneal(problem, 100'000, budget)->kinds, found->kinds);
    Budget ended({.work = 0});
    anneal(problem, uint64_t{1} << 40, ended);
    EXPECT_GT(ended.spent(), 0);
  }
}

}  // namespace
}  // namespace levelmill::cards
