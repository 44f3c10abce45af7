#pragma once

#include <cstdint>
#include <vector>

#include "games/lights/frame.h"

namespace levelmill::lights {

// All the changes that some moves can make to a board and that have a symmetry, numbered so that no two agree
// in every bound cell. It is the invariant part of the image: a symmetric board may lack a symmetric
// solution. With Goal::same, adding 1 to every cell counts as a move.
class Span {
 public:
  // The changes are equal across each of `orbits`, which cover the board.
  Span(const Setting& setting, const CellLists& moves, const CellLists& orbits);

  // How many there are, or kOutOfReach.
  uint64_t size() const { return size_; }
  // With two states, bit i of an index adds basis()[i]. Each is one digit a cell, then padding.
  const std::vector<Digits>& basis() const { return basis_; }
  // The setting's solved board after change `index`.
  Digits board(const Setting& setting, uint64_t index) const;

 private:
  std::vector<Digits> basis_;
  std::vector<int> radices_;
  uint64_t size_ = 1;
};

}  // namespace levelmill::lights
