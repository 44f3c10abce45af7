// The symmetric boards of a setting as a linear code, searched by syndromes: by cells, not by presses.
#pragma once

#include <bitset>
#include <optional>

#include "base/random.h"
#include "games/lights/frame.h"
#include "games/lights/generator/board_list.h"

namespace levelmill::lights {

// It holds every solvable board that is equal across each orbit. A syndrome has room for only so many parity
// checks, so it may hold other boards too.
class BoardSpace {
 public:
  struct Scope {
    bool free_cells = false;    // whether they vary too. Otherwise they are left as they are given
    bool parity_checks = true;  // false where a level may lack an order-free solution
  };

  BoardSpace(const Setting& setting, const CellLists& orbits, Scope scope);

  // About how many boards it holds.
  double size() const;

  // Lists those that differ from `picture` in just `distance` of the cells that vary, and have a number in
  // `lit` of those lit. The other cells are those of `rest`. Says whether the list is whole.
  bool list(std::span<const uint8_t> picture, int distance, Range lit, Digits rest, BoardList& out) const;

  // A random one with a number in `lit` of the cells that vary lit, and the others 0; none where a short
  // search finds none. These two add what they do to `work`.
  std::optional<Digits> draw(Range lit, Random& random, uint64_t& work) const;
  // Turns one of its boards into another, a few orbits away, of which the first is set as in `picture`.
  bool nudge(Digits& cells, std::span<const uint8_t> picture, Random& random, uint64_t& work) const;

 private:
  // With two states, 64 parity checks of a bit each. Otherwise 12, in lanes of 5 bits.
  using Syndrome = uint64_t;
  // Adding `amount` to an orbit, which clears `syndrome`.
  struct Repair {
    Syndrome syndrome = 0;
    uint16_t orbit = 0;
    uint8_t amount = 0;
    auto operator<=>(const Repair&) const = default;
  };
  class Shell;

  std::vector<Syndrome> cell_syndromes(const Setting& setting);
  Syndrome sum(Syndrome a, Syndrome b) const;
  Syndrome times(Syndrome syndrome, int factor) const;
  // What adding `amount`, modulo the states, to an orbit adds.
  Syndrome step(size_t orbit, int amount) const {
    return steps_[orbit * states_ + (amount < 0 ? amount + states_ : amount)];
  }
  static size_t slot(Syndrome syndrome) { return syndrome * 0x9E3779B97F4A7C15 >> 48; }
  std::span<const Repair> repairs_of(Syndrome syndrome) const;
  void set(Digits& cells, size_t orbit, int state) const;

  int states_;
  size_t cells_;
  CellLists orbits_;  // those that vary
  size_t checks_ = 0;
  Syndrome blank_ = 0;  // of the board that is all 0
  std::vector<Syndrome> steps_;
  std::vector<Repair> repairs_;      // sorted
  std::bitset<1 << 16> repairable_;  // by slot(): spares most look-ups
};

}  // namespace levelmill::lights
