// The shape of a board: which cells there are, and which touch.
#pragma once

#include <compare>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/field.h"
#include "board/picture.h"

namespace levelmill {

enum class Grid : uint8_t { square, hex, triangle };
enum class Wrap : uint8_t { none, horizontal, vertical, both };  // horizontal joins the left and right edges
inline constexpr std::string_view kGridNames[] = {"square", "hex", "triangle"};
inline constexpr std::string_view kWrapNames[] = {"none", "horizontal", "vertical", "both"};

// Cells count from 0 in reading order, leaving out '#'.
using Cell = uint16_t;
inline constexpr Cell kNoCell = UINT16_MAX;
inline constexpr char kHole = '#';

// A position in the picture as written, '#' included.
struct Place {
  int row = 0;
  int column = 0;
  auto operator<=>(const Place&) const = default;
};

// A cell's centre on its lattice, or the step between two; y runs down. On square grids it is (row, column).
// On hex and triangle grids a unit of x is 1/2 and a unit of y is sqrt(3)/6 of the distance between hex
// centres, or of a triangle's side. There x + y is even, which keeps turns by 60 degrees exact.
struct Point {
  int y = 0;
  int x = 0;
  auto operator<=>(const Point&) const = default;
  constexpr Point operator+(Point other) const { return {y + other.y, x + other.x}; }
  constexpr Point operator-(Point other) const { return {y - other.y, x - other.x}; }
};

inline constexpr Point kSideSteps[] = {{-1, 0}, {0, -1}, {0, 1}, {1, 0}};
inline constexpr Point kKingSteps[] = {{-1, -1}, {-1, 0}, {-1, 1}, {0, -1}, {0, 1}, {1, -1}, {1, 0}, {1, 1}};

class Board {
 public:
  // Every symbol but '#' is a cell. The rows suit the grid: read_board() checks those that come from a user.
  Board(Grid grid, Wrap wrap, std::span<const std::string> rows);
  static Board rectangle(int rows, int columns, Grid grid = Grid::square, Wrap wrap = Wrap::none);
  static Board hexagon(int radius);

  Grid grid() const { return grid_; }
  Wrap wrap() const { return wrap_; }
  bool wraps_x() const { return wrap_ == Wrap::horizontal || wrap_ == Wrap::both; }
  bool wraps_y() const { return wrap_ == Wrap::vertical || wrap_ == Wrap::both; }
  int size() const { return static_cast<int>(places_.size()); }
  // Of the picture, '#' included. A wrapped board repeats with this period.
  int rows() const { return static_cast<int>(row_starts_.size()) - 1; }
  int columns() const { return columns_; }  // of its longest row
  int row_length(int row) const { return row_starts_[row + 1] - row_starts_[row]; }

  Place place(int cell) const { return places_[cell]; }
  Point point(int cell) const { return point_of(places_[cell]); }
  Point point_of(Place place) const;
  // kNoCell for a hole, or outside. A Point wraps as the board does; a Place does not.
  Cell at(Place place) const {
    if (place.row < 0 || place.row >= rows() || place.column < 0 || place.column >= row_length(place.row))
      return kNoCell;
    return cells_[row_starts_[place.row] + place.column];
  }
  Cell at(Point point) const;

  // The steps across a cell's sides: 4, 6 or 3.
  std::span<const Point> side_steps(int cell) const;
  // The distinct other cells that share a side with it, in rising order.
  std::vector<Cell> sides(int cell) const;

  // One symbol a cell, to and from a picture of this shape.
  std::string symbols(std::span<const std::string> rows) const;
  std::vector<std::string> picture(std::string_view symbols) const;

  bool operator==(const Board&) const = default;

 private:
  Grid grid_;
  Wrap wrap_;
  int columns_ = 0;
  std::vector<int> row_starts_;
  std::vector<Cell> cells_;  // by row start + column
  std::vector<Place> places_;
};

// The board that `picture`, read from level["board"], draws, with the level's `grid` and `wrap`.
Board read_board(const Field& level, const Picture& picture, int max_cells);
// A set's board: `size`, `radius` or a `board` picture in which anything but '#' is a cell.
Board read_shape(const Field& set, int max_cells);
// Fails unless `picture`, read from `field`, has the board's rows and holes.
void check_same_shape(const Board& board, const Field& field, const Picture& picture);

// [row, column], and a list of them.
Cell read_cell(const Board& board, const Field& field);
std::vector<Cell> read_cells(const Board& board, const Field& field);
Value print_cell(const Board& board, int cell);
Value print_cells(const Board& board, std::span<const Cell> cells);
// Sets `grid` and `wrap` in `keys`, where they are not the default.
void print_grid(const Board& board, Value& keys);

}  // namespace levelmill
