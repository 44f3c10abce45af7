// Par alone, for a two-state part whose presses fit a word. Ratings and climbing scrambles ask
// for it many times a level.
#pragma once

#include <vector>

#include "games/lights/solver/quiet.h"

namespace levelmill::lights {

// The trellis, in place and with a byte for each cost. A state has a bit, its *slot*, for each open pattern.
// No cost depends on a free slot, so opening a pattern takes no work.
class WordTrellis {
 public:
  explicit WordTrellis(const QuietBasis& basis);

  // False where the basis has more states, presses or open patterns than it can take.
  bool usable() const { return !steps_.empty(); }
  // The least weight in the coset of `word`, which has a bit for each press.
  int lightest(uint64_t word) const;

 private:
  static constexpr int kLaneSlots = 4;  // these pick a lane, and the others a vector
  static constexpr int kMostSlots = 10;
  static constexpr uint8_t kNoSlot = UINT8_MAX;

  // One press.
  struct Step {
    uint64_t odd_vectors = 0;  // those whose slots press it an odd number of times
    uint8_t lane_slots = 0;    // those of the first kLaneSlots that press it
    uint8_t vectors = 1;       // enough for the highest slot in use
    uint8_t closes = kNoSlot;
  };

  // Empty where the patterns do not fit the slots.
  static std::vector<Step> plan(const QuietBasis& basis);

  std::vector<Step> steps_;
};

}  // namespace levelmill::lights
