#include "games/chain/layout.h"

#include <algorithm>
#include <cassert>

namespace levelmill::chain {
namespace {

// A layout's pieces within their bounding box.
class Cropped {
 public:
  explicit Cropped(const Layout& layout) {
    const auto [leftmost, rightmost] = std::ranges::minmax(layout.pieces(), {}, &Piece::column);
    const int top = layout.pieces().front().row;
    rows_ = layout.pieces().back().row - top + 1;
    columns_ = rightmost.column - leftmost.column + 1;
    pieces_.fill(kNoPiece);
    for (int index = 0; index < layout.size; ++index) {
      const Piece& piece = layout.piece[index];
      pieces_[(piece.row - top) * kMaxSide + piece.column - leftmost.column] = static_cast<int8_t>(index);
    }
  }

  // In each of the eight poses, bit 0 swaps rows and columns, bit 1 flips the rows and bit 2 the columns.
  int rows(int pose) const { return (pose & 1) != 0 ? columns_ : rows_; }
  int columns(int pose) const { return rows(pose ^ 1); }
  int piece_at(int pose, int row, int column) const {
    if ((pose & 1) != 0) std::swap(row, column);
    if ((pose & 2) != 0) row = rows_ - 1 - row;
    if ((pose & 4) != 0) column = columns_ - 1 - column;
    return pieces_[row * kMaxSide + column];
  }

 private:
  int rows_;
  int columns_;
  std::array<int8_t, size_t{kMaxSide} * kMaxSide> pieces_{};
};

// Names values 0, 1, 2... as they first appear.
class Renaming {
 public:
  int operator()(int value) {
    if (names_[value] == 0) names_[value] = ++named_;
    return names_[value] - 1;
  }

 private:
  std::array<uint8_t, kMaxValues> names_{};
  uint8_t named_ = 0;
};

}  // namespace

int Layout::piece_at(int cell) const {
  for (int index = 0; index < size; ++index) {
    if (cell_of(index) == cell) return index;
  }
  return kNoPiece;
}

void Layout::add(int cell, int shape, int colour) {
  assert(size < kMaxPieces && (size == 0 || cell > cell_of(size - 1)));
  piece[size++] = {static_cast<uint8_t>(cell / columns),
                   static_cast<uint8_t>(cell % columns),
                   {static_cast<uint8_t>(shape), static_cast<uint8_t>(colour)}};
}

Solution Layout::solution_of(const Order& order) const {
  Solution cells(size);
  for (int step = 0; step < size; ++step) cells[step] = static_cast<uint16_t>(cell_of(order[step]));
  return cells;
}

Order Layout::order_of(const Solution& solution) const {
  assert(std::ssize(solution) == size);
  Order order{};
  for (int step = 0; step < size; ++step) order[step] = static_cast<uint8_t>(piece_at(solution[step]));
  return order;
}

Graph graph_of(const Layout& layout) {
  std::array<Pieces, kMaxSide> in_row{};
  std::array<Pieces, kMaxSide> in_column{};
  std::array<std::array<Pieces, kMaxValues>, 2> with_value{};
  for (int index = 0; index < layout.size; ++index) {
    const Piece& piece = layout.piece[index];
    in_row[piece.row] |= only(index);
    in_column[piece.column] |= only(index);
    for (const Trait trait : kTraits) with_value[trait][piece.value[trait]] |= only(index);
  }
  Graph graph{.size = layout.size, .start = layout.start, .jump = layout.jump, .reverse = layout.reverse};
  for (int index = 0; index < layout.size; ++index) {
    const Piece& piece = layout.piece[index];
    graph.place[index] = static_cast<uint8_t>(kMaxSide * piece.row + piece.column);
    graph.row[index] = in_row[piece.row] ^ only(index);
    graph.column[index] = in_column[piece.column] ^ only(index);
    graph.links[index] =
        (graph.row[index] | graph.column[index]) &
        (with_value[kShape][piece.value[kShape]] | with_value[kColour][piece.value[kColour]]);
  }
  return graph;
}

Canonical::Canonical(const Layout& original) {
  const Cropped cropped(original);
  const auto rules = static_cast<uint8_t>((original.jump ? 1 : 0) + (original.reverse ? 0 : 2));
  spelling_.fill(UINT8_MAX);
  for (int pose = 0; pose < 8; ++pose) {
    const int rows = cropped.rows(pose);
    const int columns = cropped.columns(pose);
    if (rows > columns) continue;
    Spelling spelling{static_cast<uint8_t>(rows), static_cast<uint8_t>(columns), rules};
    Order sources{};
    Renaming shapes;
    Renaming colours;
    int size = 0;
    for (int row = 0; row < rows; ++row) {
      for (int column = 0; column < columns; ++column) {
        const int source = cropped.piece_at(pose, row, column);
        if (source == kNoPiece) continue;
        const Piece& piece = original.piece[source];
        spelling[4 + 2 * size] = static_cast<uint8_t>(kMaxSide * row + column);
        spelling[5 + 2 * size] =
            static_cast<uint8_t>(kMaxValues * shapes(piece.value[kShape]) + colours(piece.value[kColour]));
        sources[size++] = static_cast<uint8_t>(source);
        if (source == original.start) spelling[3] = static_cast<uint8_t>(size);
      }
    }
    if (spelling < spelling_) {
      spelling_ = spelling;
      original_ = sources;
    }
  }

  layout_ = {spelling_[0], spelling_[1], original.jump, original.reverse, spelling_[3] - 1};
  for (int index = 0; index < original.size; ++index) {
    const int place = spelling_[4 + 2 * index];
    const int kind = spelling_[5 + 2 * index];
    layout_.add(place / kMaxSide * layout_.columns + place % kMaxSide, kind / kMaxValues, kind % kMaxValues);
  }
}

Digest Canonical::id() const {
  return Hasher().add("chain").add(std::span(spelling_).first(4 + 2 * layout_.size)).digest();
}

Order Canonical::to_original(const Order& order) const {
  Order result{};
  for (int step = 0; step < layout_.size; ++step) result[step] = original_[order[step]];
  return result;
}

Order Canonical::from_original(const Order& order) const {
  Order renumbered{};
  for (int index = 0; index < layout_.size; ++index)
    renumbered[original_[index]] = static_cast<uint8_t>(index);
  Order result{};
  for (int step = 0; step < layout_.size; ++step) result[step] = renumbered[order[step]];
  return result;
}

}  // namespace levelmill::chain
