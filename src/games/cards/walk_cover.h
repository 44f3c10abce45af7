// A cover of one kind's cards by walks, mended a little with each change to the layout. Where it is one walk,
// it proves that the cards are a path.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "base/random.h"
#include "games/cards/problem.h"

namespace levelmill::cards {

class WalkCover {
 public:
  WalkCover(const Problem& problem, Kind kind);

  // A trial, to be followed by keep() or undo(). `members` are the cells that hold the kind, in so many
  // connected pieces. Returns how many more walks than pieces there are, plus 1 if an end is wanted at an
  // edge and none is there.
  int update(std::span<const Kind> kinds, std::span<const Cell> members, int pieces, bool wants_edge,
             Random& random);
  void keep() { old_links_.clear(); }
  void undo();

  uint64_t steps() const { return steps_; }

 private:
  using Links =
      std::array<Cell, 2>;  // a card's neighbours on its walk; the second is kNoCell before the first

  bool join_or_rotate(Cell end, std::span<const Kind> kinds, Random& random);
  void link(Cell a, Cell b);
  void unlink(Cell a, Cell b);

  const Neighbourhood& sides_;
  Kind kind_;
  std::vector<Links> links_;  // by cell
  std::vector<Cell> ends_;    // a lone card is here twice
  std::vector<std::pair<Cell, Links>> old_links_;
  uint64_t steps_ = 0;
};

}  // namespace levelmill::cards
