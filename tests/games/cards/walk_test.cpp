#include "games/cards/walk.h"

#include "tests/games/cards/support.h"

namespace levelmill::cards {
namespace {

// A connected part of the board, grown from its first cell.
WalkGraph random_shape(Random& random, const Board& board, size_t size) {
  std::vector<int> cells{0};
  while (cells.size() < size) {
    const std::vector<Cell> sides = board.sides(random.pick(cells));
    if (const int cell = random.pick(sides); std::ranges::count(cells, cell) == 0) cells.push_back(cell);
  }
  WalkGraph graph;
  const bool starts_anywhere = random.below(2) == 0;
  for (const int cell : cells) {
    graph.may_start.push_back(starts_anywhere || random.below(5) == 0);
    graph.beside.emplace_back();
    for (const int other : board.sides(cell)) {
      const auto found = std::ranges::find(cells, other);
      if (found != cells.end()) graph.beside.back().push_back(static_cast<int>(found - cells.begin()));
    }
  }
  return graph;
}

bool walks_on(const WalkGraph& graph, int vertex, uint32_t visited) {
  visited |= 1U << vertex;
  return std::popcount(visited) == std::ssize(graph.beside) ||
         std::ranges::any_of(graph.beside[vertex], [&](int next) {
           return (visited >> next & 1) == 0 && walks_on(graph, next, visited);
         });
}

TEST(CardWalk, AgreesWithTryingEveryWalk) {
  Random random(23);
  const Board boards[] = {Board::rectangle(4, 5), Board::rectangle(4, 5, Grid::square, Wrap::both),
                          Board::rectangle(3, 8, Grid::hex), Board::rectangle(3, 7, Grid::triangle)};
  int walks = 0;
  for (int round = 0; round < 2000; ++round) {
    const WalkGraph graph = random_shape(random, boards[round % 4], random.between(1, 15));
    bool expected = false;
    for (int start = 0; start < std::ssize(graph.beside); ++start)
      expected = expected || (graph.may_start[start] && walks_on(graph, start, 0));
    ASSERT_EQ(has_walk(graph, 1'000'000), expected) << round;
    walks += expected ? 1 : 0;
  }
  EXPECT_TRUE((Range{500, 1500}.contains(walks))) << walks;
}

std::string river_fault(const std::vector<std::string>& rows) {
  const auto level =
      card_level(fmt::format("rules.card.river = {{ connected = 'path', from_edge = true }}\nboard = {}",
                             to_json(Value::list_of(rows))));
  return level->replay(Solution(dynamic_cast<const CardLevel&>(*level).puzzle().fixed.size(), 0)).fault;
}

TEST(CardWalk, DecidesTheLargestBoards) {
  std::vector<std::string> rows(32, std::string(32, 'R'));
  EXPECT_EQ(river_fault(rows), "");
  for (int i = 3; i < 28; i += 4) rows[i][i] = rows[i][i + 1] = rows[i][30 - i] = rows[i + 1][30 - i] = '#';
  EXPECT_EQ(river_fault(rows), "");

  // Three rooms, each with one door: a walk would have to end in all of them.
  rows.assign(32, std::string(32, 'R'));
  for (const int left : {2, 12, 22}) {
    for (int row = 10; row < 14; ++row)
      rows[row].replace(left, 4, row == 10 ? "#R##" : (row == 13 ? "####" : "#RR#"));
  }
  rows[20][0] = rows[20][2] = rows[20][4] = '#';
  EXPECT_NE(river_fault(rows).find("no walk"), std::string::npos);
}

}  // namespace
}  // namespace levelmill::cards
