// A set's `tidy` and `lit`: what its boards look like at the start.
#pragma once

#include <algorithm>

#include "base/field.h"
#include "games/lights/frame.h"

namespace levelmill::lights {

inline int count_lit(std::span<const uint8_t> cells) {
  return static_cast<int>(std::ssize(cells) - std::ranges::count(cells, 0));
}

// How far `value` lies outside `range`.
inline int gap_to(Range range, int value) {
  if (value < range.low) return static_cast<int>(range.low - value);
  return value > range.high ? static_cast<int>(value - range.high) : 0;
}

// How many of `cells` the picture does not draw in `state`.
inline int count_unlike(std::span<const Cell> cells, std::span<const uint8_t> picture, int state) {
  return static_cast<int>(std::ranges::count_if(cells, [&](Cell cell) { return picture[cell] != state; }));
}

// The state from `lowest` on that the picture draws in most of `cells`: the lowest, where several tie.
uint8_t commonest_state(std::span<const Cell> cells, std::span<const uint8_t> picture, int lowest = 0);

struct Looks {
  bool tidy = false;
  Range lit;

  static Looks read(const Field& set);

  bool limits_lit() const { return !lit.unbounded(); }
  // How many bound cells a level may have lit. Free cells may make up the rest.
  Range lit_bound_cells(const Setting& setting) const;

  // Whether the board is as asked, just as it stands.
  bool admits(const Setting& setting, std::span<const uint8_t> cells) const;
  // Sets the free cells so that the board is as asked, and says whether any choice does. They keep the
  // symmetry of `orbits`, and where they must change to meet `lit`, differ least from `picture`, which
  // may be `cells`.
  bool dress(const Setting& setting, const CellLists& orbits, std::span<const uint8_t> picture,
             Digits& cells) const;
};

}  // namespace levelmill::lights
