// A set whose levels each have a wiring of their own.
#pragma once

#include <optional>

#include "base/random.h"
#include "board/symmetry.h"
#include "games/lights/rules.h"

namespace levelmill::lights {

class RandomWiring {
 public:
  // None unless the set's `wiring` is a name.
  static std::optional<RandomWiring> read(const Field& set, const Board& board);

  // The rules in which each press changes all that it may.
  const Rules& fullest() const { return fullest_; }
  // Rules with a wiring that `group`, a symmetry of fullest(), maps onto itself.
  Rules draw(std::span<const CellMap> group, Random& random) const;

 private:
  RandomWiring(Rules fullest, Range wires) : fullest_(std::move(fullest)), wires_(wires) {}
  std::vector<Cell> draw_changes(const Wire& fullest, std::span<const CellMap> group, Random& random) const;

  Rules fullest_;
  Range wires_;  // how many cells a press changes, besides its own
};

}  // namespace levelmill::lights
