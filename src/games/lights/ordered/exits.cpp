#include "games/lights/ordered/exits.h"

#include <bitset>
#include <climits>
#include <cstdlib>

namespace levelmill::lights::ordered {
namespace {

// All steps are equally long, so the farthest neighbour from the press is the one whose step has the greatest
// inner product with the way from the press to the monster. On a hex grid a unit of x is sqrt(3) of y.
uint8_t farthest_side(const Board& board, Point away, unsigned open) {
  const std::span<const Point> steps = board.side_steps(0);
  const int x_weight = board.grid() == Grid::hex ? 3 : 1;
  size_t chosen = Exits::kSides;
  int greatest = INT_MIN;
  for (size_t side = 0; side < steps.size(); ++side) {
    const int product = steps[side].y * away.y + x_weight * steps[side].x * away.x;
    if ((open >> side & 1) == 0 || product < greatest) continue;
    chosen = product == greatest ? Exits::kSides : side;
    greatest = product;
  }
  return static_cast<uint8_t>(chosen);
}

}  // namespace

// Two sides tie only on an axis of the grid's symmetry: y = 0, x = 0, |y| = |x|, or |y| = 3 |x|.
Exits::Sector Exits::sector_of(Point away) {
  const int y = std::abs(away.y);
  const int x = std::abs(away.x);
  int sector = 0;
  for (const int gap : {away.y, away.x, y - x, y - 3 * x}) sector = 3 * sector + (gap > 0) + (gap >= 0);
  return static_cast<Sector>(sector);
}

Exits::Exits(const Board& board) : sites_(board.size()) {
  const std::span<const Point> steps = board.side_steps(0);
  for (int cell = 0; cell < board.size(); ++cell) {
    Site& site = sites_[cell];
    site.point = board.point(cell);
    site.ends.fill(static_cast<Cell>(cell));
    for (size_t side = 0; side < steps.size(); ++side) {
      if (const Cell other = board.at(site.point + steps[side]); other != kNoCell) site.ends[side] = other;
    }
  }
  // These directions meet every sector.
  std::bitset<kSectors> done;
  for (int y = -4; y <= 4; ++y) {
    for (int x = -2; x <= 2; ++x) {
      const Sector sector = sector_of({y, x});
      for (unsigned open = 0; open < 1U << steps.size() && !done[sector]; ++open)
        choices_[sector][open] = farthest_side(board, {y, x}, open);
      done[sector] = true;
    }
  }
}

}  // namespace levelmill::lights::ordered
