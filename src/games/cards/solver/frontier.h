// What a partial layout shows to the rest of the route, for any rules: a watcher for each card that has
// neighbours still to come, packed into a key of a few words.
#pragma once

#include <optional>
#include <vector>

#include "games/cards/solver/bound.h"

namespace levelmill::cards {

class Frontier {
 public:
  // The terms have watchers.
  explicit Frontier(const Bound& bound);

  // One or more. The key before the first step is zero.
  size_t key_words() const { return key_words_; }

  // Turns `key` into the one after the step, and gives the gain. Nothing where the symbol is forbidden.
  std::optional<int32_t> advance(size_t step, int symbol, uint64_t* key) const;

 private:
  // Where a key holds a watcher. Free slots are zero.
  struct Slot {
    uint16_t word = 0;
    uint16_t shift = 0;
  };
  // A neighbour that sees the step's symbol.
  struct Witness {
    uint8_t seat;
    uint8_t unseen;  // before it does
    bool open;
    bool cut;
    bool starts;  // it has seen nothing yet, so it is in no key
    Slot slot;
  };
  struct Plan {
    std::vector<Witness> witnesses;
    uint8_t unseen = 0;  // by the step's own card, before it sees any
    bool stays = false;
    Slot slot;
  };

  const Bound& bound_;
  const Watchers& watchers_;
  std::vector<Plan> plans_;
  uint64_t slot_mask_ = 0;
  size_t key_words_ = 1;
};

}  // namespace levelmill::cards
