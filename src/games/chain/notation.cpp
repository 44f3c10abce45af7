#include "games/chain/notation.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/text.h"

namespace levelmill::chain {
namespace {

constexpr std::string_view kSymbols = "0123456789.#";
constexpr std::string_view kAdvice =
    "a shape digit then a colour digit for a piece, .. for an empty cell, and spaces between cells";

bool is_digit(char symbol) { return symbol >= '0' && symbol <= '9'; }

// For each row of a picture that read_picture() has accepted, the lengths of the words between its spaces.
std::vector<std::vector<size_t>> word_lengths(const Field& field) {
  std::vector<std::vector<size_t>> rows;
  for (const Field& part : field.one_or_many()) {
    bool in_row = false;
    bool in_word = false;
    for (const char symbol : part.text()) {
      if (symbol == '\n' || symbol == '\r') in_row = false;
      const bool visible = symbol > ' ' && symbol <= '~';
      if (visible && !std::exchange(in_row, true)) rows.emplace_back();
      if (visible && !in_word) rows.back().push_back(0);
      if (visible) ++rows.back().back();
      in_word = visible;
    }
  }
  return rows;
}

void check_sides(const Field& field, size_t rows, size_t columns) {
  if (rows > kMaxSide || columns > kMaxSide) {
    field.fail(fmt::format("the board is {0}x{1}; the limit for chain is {2}x{2}", rows, columns, kMaxSide));
  }
}

// A picture of two symbols a cell, with rows of one length.
Picture read_pairs(const Field& field) {
  Picture picture = read_picture(field, kSymbols, kAdvice);
  const std::vector<std::vector<size_t>> words = word_lengths(field);
  for (size_t row = 0; row < picture.rows.size(); ++row) {
    const std::string& text = picture.rows[row];
    size_t at = 0;
    for (const size_t length : words[row]) {
      const std::string_view word = std::string_view(text).substr(at, length);
      at += length;
      bool whole = length % 2 == 0;
      for (size_t i = 0; whole && i < length; i += 2) {
        whole = is_digit(word[i]) ? is_digit(word[i + 1]) : word[i] == word[i + 1];
      }
      if (!whole) {
        picture.fail(field, row, fmt::format("'{:.40}' in row {} is no cell; use {}", word, row, kAdvice));
      }
    }
    if (text.size() != picture.rows[0].size()) {
      picture.fail(field, row,
                   fmt::format("row {} has {} and row 0 has {}; rows must be of one length. Pad with ..", row,
                               counted(text.size() / 2, "cell"), picture.rows[0].size() / 2));
    }
  }
  check_sides(field, picture.rows.size(), picture.rows[0].size() / 2);
  return picture;
}

// Whether a set's picture is written as a level's is: in words of two symbols, several to a row.
bool is_in_pairs(const Field& field) {
  const std::vector<Field> parts = field.one_or_many();
  if (!std::ranges::all_of(parts, [](const Field& part) { return part.is<std::string>(); })) return false;
  const std::vector<std::vector<size_t>> words = word_lengths(field);
  return !words.empty() && std::ranges::all_of(words, [](const std::vector<size_t>& row) {
    return row.size() > 1 && std::ranges::count(row, 2) == std::ssize(row);
  });
}

Board read_shape_in_pairs(const Field& field) {
  const Picture picture = read_pairs(field);
  const bool shows_pieces = std::ranges::any_of(
      picture.rows, [](const std::string& row) { return std::ranges::any_of(row, is_digit); });
  std::vector<std::string> rows;
  for (const std::string& pairs : picture.rows) {
    std::string& row = rows.emplace_back();
    for (size_t i = 0; i < pairs.size(); i += 2)
      row += shows_pieces && !is_digit(pairs[i]) ? kHole : pairs[i];
  }
  Board board(Grid::square, Wrap::none, rows);
  if (board.size() == 0) field.fail("the board has no cell");
  return board;
}

}  // namespace

Layout read_layout(const Field& level) {
  const Field board = level["board"];
  const Picture picture = read_pairs(board);
  Layout layout{.rows = static_cast<int>(picture.rows.size()),
                .columns = static_cast<int>(picture.rows[0].size() / 2),
                .jump = level["jump"].boolean_or(true),
                .reverse = level["reverse"].boolean_or(true)};
  std::string symbols;
  for (const std::string& row : picture.rows) symbols += row;
  const int64_t pieces = std::ranges::count_if(symbols, is_digit) / 2;
  if (pieces == 0) board.fail(fmt::format("the board has no piece; use {}", kAdvice));
  if (pieces > kMaxPieces)
    board.fail(fmt::format("the board has {} pieces; the limit is {}", pieces, kMaxPieces));
  for (size_t i = 0; i < symbols.size(); i += 2) {
    if (is_digit(symbols[i])) layout.add(static_cast<int>(i / 2), symbols[i] - '0', symbols[i + 1] - '0');
  }

  if (const Field start = level["start"]) {
    const int cell = read_cell(Board::rectangle(layout.rows, layout.columns), start);
    layout.start = layout.piece_at(cell);
    if (layout.start == kNoPiece) {
      start.fail(fmt::format("cell [{}, {}] is empty; start on a piece, or leave it out for a free start",
                             cell / layout.columns, cell % layout.columns));
    }
  }
  return layout;
}

Value print_layout(const Layout& layout) {
  std::string blank = "..";
  for (int column = 1; column < layout.columns; ++column) blank += " ..";
  std::vector<std::string> rows(layout.rows, blank);
  for (const Piece& piece : layout.pieces()) {
    for (const Trait trait : kTraits) {
      rows[piece.row][3 * piece.column + trait] = static_cast<char>('0' + piece.value[trait]);
    }
  }
  Value keys;
  if (layout.start != kNoPiece) {
    keys.set("start", Value::List{layout.piece[layout.start].row, layout.piece[layout.start].column});
  }
  if (!layout.jump) keys.set("jump", false);
  if (!layout.reverse) keys.set("reverse", false);
  keys.set("board", Value::list_of(rows));
  return keys;
}

Board read_set_board(const Field& set) {
  const Field picture = set["board"];
  if (set["radius"]) set["radius"].fail("chain is played on square cells; give size or board");
  if (picture && !set["size"] && is_in_pairs(picture)) return read_shape_in_pairs(picture);
  Board board = read_shape(set, kMaxCells);
  check_sides(picture ? picture : set["size"], board.rows(), board.columns());
  return board;
}

}  // namespace levelmill::chain
