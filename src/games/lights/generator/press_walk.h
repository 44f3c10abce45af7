// Simulated annealing over scrambles, toward a number of lit cells and, where there is one, a picture.
#pragma once

#include "base/random.h"
#include "games/lights/frame.h"

namespace levelmill::lights {

// It looks at bound cells only, and uses whole numbers only, so it is the same on every machine.
class PressWalk {
 public:
  // The scramble starts empty, at `cells`. `picture` may be empty. It, `setting` and `moves` outlive the
  // walk.
  PressWalk(const Setting& setting, const CellLists& moves, Digits cells, Range lit,
            std::span<const uint8_t> picture = {});

  const Digits& cells() const { return cells_; }
  bool meets_lit() const { return lit_.contains(lit_cells_); }
  uint64_t work() const { return work_; }

  // Adds random moves, up to `length` presses in all.
  void lengthen(int length, Random& random);

  // In 256ths, the chance of taking a step that is one cell worse.
  enum class Heat : uint8_t { mild = 40, hot = 120 };
  // Adds, takes back and swaps moves while it cools, never straying farther from a length in `presses`. It
  // stops early where nothing is left to gain.
  void anneal(Range presses, uint64_t steps, Heat heat, Random& random);

 private:
  int cost() const;
  void apply(uint32_t move, int sign);

  const Setting& setting_;
  const CellLists& moves_;
  std::span<const uint8_t> picture_;
  Range lit_;
  Digits cells_;
  std::vector<uint32_t> pool_;  // each move, as often as it can be made. The first `used_` are made
  size_t used_ = 0;
  int length_ = 0;
  int lit_cells_ = 0;
  int distance_ = 0;
  uint64_t work_ = 0;
};

}  // namespace levelmill::lights
