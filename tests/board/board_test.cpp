#include <set>

#include "board/symmetry.h"
#include "tests/support/helpers.h"

namespace levelmill {
namespace {

using Pictured = std::vector<std::string>;

std::string symmetry_names(const Board& board) {
  std::string names;
  for (const Symmetry& symmetry : named_symmetries(board)) names += std::string(symmetry.name) + ' ';
  return names;
}

Board board_from(const std::string& toml) {
  const Value keys = parse_toml(toml, "f");
  const Field level(keys, "f");
  return read_board(level, read_picture(level["board"], "01#", "0, 1 or #"), kMaxCells);
}

TEST(Board, KnowsItsNeighbours) {
  EXPECT_EQ(Board::hexagon(1).sides(3), (std::vector<Cell>{0, 1, 2, 4, 5, 6}));
  EXPECT_EQ(Board::rectangle(2, 3, Grid::triangle).sides(0), (std::vector<Cell>{1, 3}));
  EXPECT_EQ(Board::rectangle(2, 3, Grid::triangle).sides(1), (std::vector<Cell>{0, 2}));
  EXPECT_EQ(Board::rectangle(2, 3, Grid::square, Wrap::both).sides(0), (std::vector<Cell>{1, 2, 3}));
  EXPECT_EQ(Board::rectangle(2, 2, Grid::hex).sides(1), (std::vector<Cell>{0, 2, 3}));
}

TEST(Picture, FaultsAreNamedByTheirLine) {
  EXPECT_EQ(test::input_error([] { board_from("\nboard = '''\r\n0 1\r\n\r\n0 x\r\n'''"); }),
            "f:5: board: 'x' in row 1 is not allowed; use 0, 1 or #");
  EXPECT_EQ(test::input_error([] { board_from("board = [\n'01',\n'0']"); }),
            "f:3: board: row 1 is 1 long and the row above is 2; rows must be of one length. Pad with #");
}

TEST(Symmetry, EachGridHasItsOwn) {
  EXPECT_EQ(symmetry_names(Board::rectangle(3, 3)),
            "none left-right top-bottom both-axes diagonal rotate-2 rotate-4 full ");
  EXPECT_EQ(symmetry_names(Board::rectangle(3, 3, Grid::square, Wrap::horizontal)),
            "none left-right top-bottom both-axes rotate-2 full ");
  EXPECT_EQ(symmetry_names(Board::hexagon(2)),
            "none left-right top-bottom both-axes rotate-2 rotate-3 rotate-6 full ");
  EXPECT_EQ(symmetry_names(Board(Grid::triangle, Wrap::none, Pictured{"##.##", "#...#", "....."})),
            "none left-right rotate-3 full ");
  EXPECT_EQ(symmetry_names(Board(Grid::square, Wrap::none, Pictured{"..#", ".##", "###"})),
            "none diagonal full ");
}

TEST(Symmetry, MapsKeepNeighbours) {
  for (const Board& board : {Board::rectangle(4, 4), Board::hexagon(3),
                             Board(Grid::triangle, Wrap::none, Pictured{"...", "..."})}) {
    const std::vector<CellMap> maps = cell_maps(board);
    EXPECT_EQ(maps.size(), motions(board.grid()).size());
    for (const CellMap& map : maps) {
      for (int cell = 0; cell < board.size(); ++cell) {
        std::vector<Cell> moved = board.sides(cell);
        for (Cell& other : moved) other = map.image[other];
        std::ranges::sort(moved);
        EXPECT_EQ(moved, board.sides(map.image[cell]));
      }
    }
  }
}

// How many different outlines the non-empty subsets of a rectangle's cells have.
size_t distinct_outlines(int rows, int columns, Wrap wrap) {
  std::set<std::string> outlines;
  for (unsigned cells = 1; cells < 1U << (rows * columns); ++cells) {
    Pictured picture(rows);
    for (int i = 0; i < rows * columns; ++i) picture[i / columns] += (cells >> i & 1) != 0 ? '.' : kHole;
    outlines.insert(CanonicalShape(Board(Grid::square, wrap, picture)).outline());
  }
  return outlines.size();
}

// Less the empty one: binary bracelets (OEIS A000029), and tori under all their motions (A255016).
TEST(CanonicalShape, CountsTheKnownClasses) {
  EXPECT_EQ(distinct_outlines(1, 8, Wrap::horizontal), 30 - 1);
  EXPECT_EQ(distinct_outlines(8, 1, Wrap::vertical), 30 - 1);
  EXPECT_EQ(distinct_outlines(3, 3, Wrap::both), 26 - 1);
  EXPECT_EQ(distinct_outlines(2, 2, Wrap::none), 5);
}

TEST(CanonicalShape, PosesOfAFullTorusAreAllItsSymmetries) {
  const CanonicalShape shape(Board::rectangle(3, 4, Grid::square, Wrap::both));
  std::set<std::vector<Cell>> orders;
  for (const Pose& pose : shape.poses()) orders.insert(shape.order(pose));
  EXPECT_EQ(orders.size(), 4 * 12);
}

}  // namespace
}  // namespace levelmill
