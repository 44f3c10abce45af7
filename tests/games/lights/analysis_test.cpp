#include "games/lights/analysis/analysis.h"

#include <numeric>

#include "tests/games/lights/support.h"

namespace levelmill::lights {
namespace {

std::unique_ptr<Level> dark(const Rules& rules) {
  return read_level(print_level(rules, Digits(rules.board.size()), {}));
}

Algebra algebra_for(const Rules& rules) { return algebra_of(*Frame(rules).setting({})); }

std::vector<int64_t> numbers(const std::vector<Count>& counts) {
  std::vector<int64_t> result(counts.size());
  std::ranges::transform(counts, result.begin(), &Count::saturated);
  return result;
}

Digits pressed(const Rules& rules, Digits cells, const Solution& presses) {
  for (const Cell cell : presses) {
    EXPECT_FALSE(rules.is_locked(cell));
    referee::press(rules, cell, cells);
  }
  return cells;
}

// OEIS A159257 and A165738.
TEST(LightsAnalysis, GivesThePublishedNullities) {
  for (const auto& [side, nullity] :
       {std::pair{4, 4}, {5, 2}, {7, 0}, {9, 8}, {19, 16}, {30, 20}, {39, 32}}) {
    const Algebra facts = algebra_for({Board::rectangle(side, side)});
    EXPECT_EQ(facts.nullity, nullity);
    EXPECT_EQ(facts.rank, side * side - nullity);
    EXPECT_EQ(facts.solvable_one_in, Count(uint64_t{1} << nullity));
  }
  EXPECT_EQ(algebra_for({Board::rectangle(5, 5, Grid::square, Wrap::both)}).nullity, 8);
  EXPECT_EQ(algebra_for({Board::rectangle(12, 12, Grid::square, Wrap::both)}).nullity, 16);
  EXPECT_EQ(algebra_for({.board = Board::rectangle(5, 5), .centre = false}).nullity, 5);
  EXPECT_EQ(algebra_for({.board = Board::rectangle(5, 5), .states = 3}).nullity, 3);
  // Six states are two and three side by side.
  const Algebra six = algebra_for({.board = Board::rectangle(5, 5), .states = 6});
  EXPECT_EQ(six.nullity, 3);
  EXPECT_EQ(six.quiet_count, Count(4 * 27));
}

TEST(LightsAnalysis, CountsEveryClassicBoardByPar) {
  const Frame frame({Board::rectangle(5, 5)});
  const ParDistribution distribution = count_boards_by_par(*frame.setting({})).value();
  EXPECT_EQ(numbers(distribution.boards),
            (std::vector<int64_t>{1, 25, 300, 2300, 12650, 53130, 176176, 467104, 982335, 1596279, 1935294,
                                  1684446, 1004934, 383670, 82614, 7350}));
  ASSERT_EQ(distribution.hardest.size(), 4);
  for (const Digits& cells : distribution.hardest)
    EXPECT_EQ(solved(*read_level(print_level(frame.rules(), cells, {}))).score, 15);
}

TEST(LightsAnalysis, AgreesWithSolvingEveryBoard) {
  Random random(4);
  for (int trial = 0; trial < 40; ++trial) {
    const int states = trial % 2 == 0 ? 2 : random.between(3, 4);
    const auto level = random_level(random, 2, states == 2 ? 4 : 2, states);
    SCOPED_TRACE(to_json(level->keys()));
    const Puzzle puzzle = *puzzle_of(*level);
    std::vector<int64_t> by_par;
    Digits cells(puzzle.cells.size());
    for (size_t carry = 0; carry < cells.size();) {
      if (const auto par = solved(*read_level(print_level(puzzle.rules, cells, puzzle.monsters))).score) {
        by_par.resize(std::max<size_t>(by_par.size(), *par + 1));
        ++by_par[*par];
      }
      const auto radix = [&](size_t cell) { return puzzle.target[cell] == kAnyState ? 1 : states; };
      for (carry = 0; carry < cells.size() && ++cells[carry] == radix(carry); ++carry) cells[carry] = 0;
    }
    const Analysis analysis(*level);
    EXPECT_EQ(numbers(analysis.distribution.value().boards), by_par);
    EXPECT_EQ(analysis.algebra.solvable_boards.saturated(),
              std::accumulate(by_par.begin(), by_par.end(), int64_t{0}));
    const auto hardest =
        read_level(print_level(puzzle.rules, analysis.distribution->hardest.at(0), puzzle.monsters));
    EXPECT_EQ(solved(*hardest).score, by_par.size() - 1);
    for (const Digits& pattern : analysis.algebra.quiet_patterns) {
      const Digits change = pressed(puzzle.rules, Digits(cells.size()), listed(pattern));
      for (size_t cell = 0; cell < cells.size(); ++cell)
        EXPECT_TRUE(change[cell] == 0 || puzzle.target[cell] == kAnyState);
    }
  }
}

TEST(LightsAnalysis, EveryShapeReplaysThroughTheReferee) {
  const Rules boards[] = {{Board::rectangle(9, 9)},
                          {.board = Board::hexagon(4), .centre = false},
                          {Board::rectangle(6, 7, Grid::square, Wrap::both), Toggle::king},
                          {.board = Board::rectangle(7, 7), .states = 3, .locked = {24}},
                          {Board::rectangle(6, 11, Grid::triangle)}};
  for (const Rules& rules : boards) {
    SCOPED_TRACE(describe(rules));
    const Board& board = rules.board;
    const Shapes shapes = find_shapes(Frame(rules));
    EXPECT_FALSE(shapes.gliders.empty());
    EXPECT_FALSE(shapes.destroyed_alone.empty());
    EXPECT_FALSE(shapes.pairs.empty());
    EXPECT_EQ(shapes.destroyed_at_wall.empty(), board.wrap() == Wrap::both);
    for (const Trick& glider : shapes.gliders) {
      Digits moved(board.size());
      for (const Cell cell : listed(glider.before))
        moved.at(board.at(board.point(cell) + glider.shift)) = glider.before[cell];
      EXPECT_EQ(pressed(rules, glider.before, glider.presses), moved);
      EXPECT_NE(glider.before, moved);
    }
    for (const auto* tricks : {&shapes.destroyed_alone, &shapes.destroyed_at_wall, &shapes.pairs}) {
      for (const Trick& trick : *tricks)
        EXPECT_EQ(pressed(rules, trick.before, trick.presses), Digits(board.size()));
    }
  }
}

TEST(LightsAnalysis, OnePressMovesAGliderAmongHexagonsWithoutTheCentre) {
  const auto level = dark({.board = Board::hexagon(6), .centre = false});
  const Analysis analysis(*level);
  EXPECT_EQ(analysis.shapes.gliders.at(0).presses.size(), 1);
  EXPECT_EQ(listed(analysis.shapes.gliders.at(0).before).size(), 4);
  EXPECT_NE(analysis_text(analysis, Colour::off).find("1 press: moves "), std::string::npos);
}

}  // namespace
}  // namespace levelmill::lights
