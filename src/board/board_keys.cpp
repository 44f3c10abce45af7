// Boards and cells to and from the keys of a level or a set.
#include <fmt/format.h>

#include <algorithm>

#include "board/board.h"

namespace levelmill {
namespace {

constexpr std::string_view kShapeSymbols =
    "#.?*+-_@0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

Grid read_grid(const Field& level) { return level["grid"].choice_or(Grid::square, kGridNames); }

Wrap read_wrap(const Field& level) {
  const Wrap wrap = level["wrap"].choice_or(Wrap::none, kWrapNames);
  if (wrap != Wrap::none && read_grid(level) != Grid::square) {
    level["wrap"].fail("only square grids wrap; leave it out, or use \"none\"");
  }
  return wrap;
}

void check_cells(const Field& field, int64_t cells, int max_cells) {
  if (cells == 0) field.fail("the board has no cell");
  if (cells > max_cells) field.fail(fmt::format("the board has {} cells; the limit is {}", cells, max_cells));
}

// kNoCell unless it is a cell written as two integers, as nearly all are. It needs no Field, which is slow.
Cell plain_cell(const Board& board, const Value& value) {
  const auto* pair = value.as<Value::List>();
  if (pair == nullptr || pair->size() != 2) return kNoCell;
  const auto* row = pair->front().as<int64_t>();
  const auto* column = pair->back().as<int64_t>();
  const Range allowed{0, kMaxPictureSymbols};
  if (row == nullptr || column == nullptr || !allowed.contains(*row) || !allowed.contains(*column))
    return kNoCell;
  return board.at(Place{static_cast<int>(*row), static_cast<int>(*column)});
}

}  // namespace

Board read_board(const Field& level, const Picture& picture, int max_cells) {
  const Grid grid = read_grid(level);
  const Field field = level["board"];
  for (size_t row = 1; row < picture.rows.size(); ++row) {
    const size_t length = picture.rows[row].size();
    const size_t above = picture.rows[row - 1].size();
    if (grid == Grid::hex ? (length + above) % 2 == 1 : length == above) continue;
    picture.fail(field, row,
                 fmt::format("row {} is {} long and the row above is {}; {}. Pad with #", row, length, above,
                             grid == Grid::hex ? "neighbouring hex rows differ in length by an odd number"
                                               : "rows must be of one length"));
  }
  Board board(grid, read_wrap(level), picture.rows);
  check_cells(field, board.size(), max_cells);
  return board;
}

Board read_shape(const Field& set, int max_cells) {
  const Field size = set["size"];
  const Field radius = set["radius"];
  const Field picture = set["board"];
  const int given =
      static_cast<int>(bool(size)) + static_cast<int>(bool(radius)) + static_cast<int>(bool(picture));
  if (given != 1) {
    (radius ? radius : size)
        .fail("give exactly one of size = [rows, columns], radius (hex grids) or a board picture");
  }
  if (picture) {
    return read_board(set, read_picture(picture, kShapeSymbols, ". for a cell and # for none"), max_cells);
  }
  const Wrap wrap = read_wrap(set);
  if (radius) {
    if (read_grid(set) != Grid::hex)
      radius.fail("a radius needs grid = \"hex\"; other grids take size or board");
    const int64_t rings = radius.integer({0, kMaxCells});
    check_cells(radius, 3 * rings * (rings + 1) + 1, max_cells);
    return Board::hexagon(static_cast<int>(rings));
  }
  const std::vector<Field> sides = size.one_or_many();
  if (sides.size() != 2) size.fail("expected [rows, columns]");
  const int64_t rows = sides[0].integer({1, kMaxCells});
  const int64_t columns = sides[1].integer({1, kMaxCells});
  check_cells(size, rows * columns, max_cells);
  return Board::rectangle(static_cast<int>(rows), static_cast<int>(columns), read_grid(set), wrap);
}

void check_same_shape(const Board& board, const Field& field, const Picture& picture) {
  if (static_cast<int>(picture.rows.size()) != board.rows()) {
    field.fail(fmt::format("it has {} rows and the board has {}; give it the board's shape",
                           picture.rows.size(), board.rows()));
  }
  for (int row = 0; row < board.rows(); ++row) {
    bool same = static_cast<int>(picture.rows[row].size()) == board.row_length(row);
    for (int column = 0; same && column < board.row_length(row); ++column) {
      same = (picture.rows[row][column] == kHole) == (board.at(Place{row, column}) == kNoCell);
    }
    if (!same)
      picture.fail(field, row, fmt::format("row {} must have the length and the # of the board's row", row));
  }
}

Cell read_cell(const Board& board, const Field& field) {
  const std::vector<Field> parts = field.one_or_many();
  if (parts.size() != 2) field.fail("expected a cell as [row, column], counted from 0");
  const Range allowed{-kMaxPictureSymbols, kMaxPictureSymbols};
  const Place place{static_cast<int>(parts[0].integer(allowed)), static_cast<int>(parts[1].integer(allowed))};
  const Cell cell = board.at(place);
  if (cell == kNoCell) {
    field.fail(
        fmt::format("the board has no cell [{}, {}]; a cell is [row, column], counted from 0 with # included",
                    place.row, place.column));
  }
  return cell;
}

std::vector<Cell> read_cells(const Board& board, const Field& field) {
  std::vector<Cell> cells;
  if (field.is<Value::List>()) {
    const Value::List& items = *field.value().as<Value::List>();
    cells.reserve(items.size());
    for (const Value& item : items) cells.push_back(plain_cell(board, item));
    if (std::ranges::count(cells, kNoCell) == 0) return cells;
    cells.clear();
  }
  for (const Field& item : field.items()) {
    if (!item.is<Value::List>()) item.fail("expected a list of cells, such as [[0, 1], [2, 2]]");
    cells.push_back(read_cell(board, item));
  }
  return cells;
}

Value print_cell(const Board& board, int cell) {
  return Value::List{board.place(cell).row, board.place(cell).column};
}

Value print_cells(const Board& board, std::span<const Cell> cells) {
  Value::List list;
  list.reserve(cells.size());
  for (const Cell cell : cells) list.push_back(print_cell(board, cell));
  return list;
}

void print_grid(const Board& board, Value& keys) {
  if (board.grid() != Grid::square) keys.set("grid", kGridNames[static_cast<size_t>(board.grid())]);
  if (board.wrap() != Wrap::none) keys.set("wrap", kWrapNames[static_cast<size_t>(board.wrap())]);
}

}  // namespace levelmill
