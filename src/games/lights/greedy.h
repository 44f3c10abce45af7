// The greedy player behind the rating. It plays a level in its canonical pose, so rotations fare alike.
#pragma once

#include <array>
#include <span>

#include "games/lights/cell_lists.h"
#include "games/lights/poses.h"

namespace levelmill::lights {

// A press's gain is the cells that it puts right less those that it puts wrong; with more than two states, at
// the best number of repeats. The player sweeps the board four times, and asks for less gain each time.
// Everything here is by position. kernels/lights/tiles.h plays the same game on many boards at once.
class Greedy {
 public:
  Greedy(const CellLists& footprints, const Poses& poses, std::span<const uint8_t> target, int states);

  // The bound cells that each press changes.
  const CellLists& footprints() const { return footprints_; }
  // Empty past two states or 64 cells.
  const std::vector<uint64_t>& footprint_words() const { return words_; }
  const Digits& target() const { return target_; }
  int widest() const { return widest_; }
  std::span<const int> sweep_gains() const { return sweep_gains_; }
  // What its second sweep asks for: half of the widest footprint.
  int tempting_gain() const { return sweep_gains_[1]; }

  int count_tempting(const Digits& needs) const;
  // Leaves in `needs` what is still lacking, and gives how often it pressed each position, modulo the states.
  Digits play(Digits& needs, bool backwards) const;

 private:
  int states_;
  Digits target_;
  CellLists footprints_;
  std::vector<uint64_t> words_;  // the same, one bit a position; only for two states and up to 64 cells
  int widest_ = 1;
  std::array<int, 4> sweep_gains_{};
};

}  // namespace levelmill::lights
