// A step of the sweep for any rules and route, for counts of any width, and for histograms. A state holds a
// watcher for each card that has neighbours still to come, and equal states meet in a hash table.
#pragma once

#include "games/cards/solver/layer.h"

namespace levelmill::cards {

class HashedSteps {
 public:
  // The terms have watchers.
  explicit HashedSteps(const Bound& bound);

  size_t key_words() const { return key_words_; }

  struct Job {
    size_t step;
    int symbol;
    StateShape from;
    StateShape to;
    bool histogram;  // states with different scores stay apart; each can then have two children
  };
  // False where the budget ended. `table` is scratch.
  bool expand(const Job& job, Bucket bucket, const Cutoff& cutoff, Sink& sink, std::vector<uint32_t>& table,
              Budget& budget) const;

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

  // Turns `key` into the child's, and gives the gain. Nothing where the symbol is forbidden.
  std::optional<int32_t> advance(size_t step, int symbol, uint64_t* key) const;

  const Bound& bound_;
  const Watchers& watchers_;
  std::vector<Plan> plans_;
  uint64_t slot_mask_ = 0;
  size_t key_words_ = 0;
};

}  // namespace levelmill::cards
