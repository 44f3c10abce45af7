// A level in the making: pieces, and a planted order that every change of shapes and colours keeps valid.
// A link that the planted order does not use is a decoy.
#pragma once

#include <optional>

#include "base/random.h"
#include "games/chain/layout.h"

namespace levelmill::chain {

// Gives one trait of some pieces another value.
struct Repaint {
  Pieces group = 0;
  Trait trait = kShape;
  uint8_t from = 0;
  uint8_t to = 0;

  Repaint undone() const { return {group, trait, to, from}; }
};

enum class Decoys : bool { fewer, more };

class Draft {
 public:
  // `path` clears `layout`. `twins` are the pieces that must share each piece's colour, itself included, and
  // `values` says how many shapes and colours there are.
  Draft(const Layout& layout, const Order& path, const PiecesByPiece& twins, std::array<int, 2> values);

  const Layout& layout() const { return layout_; }
  const Graph& graph() const { return graph_; }
  const Order& path() const { return path_; }
  // Each piece's neighbours on the path.
  const PiecesByPiece& beside() const { return beside_; }

  void apply(const Repaint& repaint);
  // Plants another order that clears the board.
  void replant(const Order& path);

  // A random repaint that adds decoys, or removes them, or leaves as many; none where the one drawn does not.
  std::optional<Repaint> propose(Decoys wanted, Random& random) const;
  // Repaints so as to remove a decoy that `rival` uses, at the least cost in new ones. A decoy costs more
  // each time that a rival has used it, which leads the repairs out of cycles. False where no repaint would
  // do.
  bool break_rival(const Order& rival, Random& random);

 private:
  using Costs = std::array<int, kMaxValues>;

  Pieces sharing(Trait trait, int piece) const {
    return with_value_[trait][layout_.piece[piece].value[trait]];
  }
  Pieces in_line(int piece) const { return graph_.row[piece] | graph_.column[piece]; }
  // The pieces that must change along with `piece`.
  Pieces group_of(int piece, Trait trait) const;

  Layout layout_;
  Graph graph_;
  Order path_{};
  PiecesByPiece beside_{};
  PiecesByPiece twins_;
  std::array<int, 2> values_;
  std::array<std::array<Pieces, kMaxValues>, 2> with_value_{};
  std::array<std::array<uint8_t, kMaxPieces>, kMaxPieces> blame_{};  // for each pair of pieces
};

}  // namespace levelmill::chain
