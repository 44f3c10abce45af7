// A chain level as plain data, its graph, and its canonical form.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "base/digest.h"
#include "games/answer.h"
#include "kernels/chain/graph.h"

namespace levelmill::chain {

using namespace kernels::chain;

inline constexpr int kMaxValues = 10;  // of shapes, and of colours

// The two ways in which pieces match.
enum Trait : uint8_t { kShape, kColour };
inline constexpr Trait kTraits[] = {kShape, kColour};
constexpr Trait other_trait(Trait trait) { return trait == kShape ? kColour : kShape; }

struct Piece {
  uint8_t row = 0;
  uint8_t column = 0;
  std::array<uint8_t, 2> value{};  // by Trait
};

// Cells count from 0 in reading order, empty ones included. A Solution is cells in the order taken.
struct Layout {
  int rows = 0;
  int columns = 0;
  bool jump = true;
  bool reverse = true;
  int start = kNoPiece;
  int size = 0;
  std::array<Piece, kMaxPieces> piece{};  // in reading order

  std::span<const Piece> pieces() const { return {piece.data(), static_cast<size_t>(size)}; }
  int cell_of(int index) const { return piece[index].row * columns + piece[index].column; }
  int piece_at(int cell) const;  // or kNoPiece
  // Cells come in reading order, and there is room.
  void add(int cell, int shape = 0, int colour = 0);

  Solution solution_of(const Order& order) const;
  Order order_of(const Solution& solution) const;  // of one that clears the board
};

Graph graph_of(const Layout& layout);

// The one layout that stands for a level's rotations, reflections, paddings and renamings.
class Canonical {
 public:
  explicit Canonical(const Layout& original);

  const Layout& layout() const { return layout_; }
  Digest id() const;
  Order to_original(const Order& order) const;
  Order from_original(const Order& order) const;

 private:
  // Rows, columns, jump + 2 * !reverse, 1 + the start's piece or 0, then for each piece 16 * row + column and
  // 10 * shape + colour. The canonical layout is the one with the least spelling. Fixed for good.
  using Spelling = std::array<uint8_t, 4 + 2 * kMaxPieces>;

  Layout layout_;
  Spelling spelling_{};
  Order original_{};  // each piece's number in the original
};

}  // namespace levelmill::chain
