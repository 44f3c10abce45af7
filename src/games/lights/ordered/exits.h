#pragma once

#include <array>
#include <span>
#include <vector>

#include "board/board.h"

namespace levelmill::lights::ordered {

// Where a monster steps from each cell of a square or hex board.
class Exits {
 public:
  static constexpr size_t kSides = 6;
  using Sides = uint8_t;  // one bit for each of sides()
  // A class of directions from a press to a monster, which all rank its sides alike.
  using Sector = uint8_t;

  explicit Exits(const Board& board);

  // The cell itself stands in for each side neighbour that it lacks.
  std::span<const Cell, kSides> sides(size_t cell) const {
    return std::span(sites_[cell].ends).first<kSides>();
  }

  template <class Test>
  Sides sides_where(size_t cell, Test test) const {
    unsigned found = 0;
#pragma GCC unroll 6
    for (size_t side = 0; side < kSides; ++side) found |= unsigned{test(sites_[cell].ends[side])} << side;
    return static_cast<Sides>(found);
  }

  Sector sector(size_t monster, size_t press) const {
    return sector_of(sites_[monster].point - sites_[press].point);
  }

  // The neighbour that a monster takes, or its own cell. `open` are its sides that are 0 and hold no monster.
  Cell choice(size_t monster, Sector sector, Sides open) const {
    return sites_[monster].ends[choices_[sector][open]];
  }

 private:
  static constexpr size_t kSectors = 81;
  static Sector sector_of(Point away);

  struct Site {
    Point point;
    std::array<Cell, kSides + 1> ends;  // its sides, then itself
  };

  std::vector<Site> sites_;
  std::array<std::array<uint8_t, 1 << kSides>, kSectors> choices_{};  // indices into Site::ends
};

}  // namespace levelmill::lights::ordered
