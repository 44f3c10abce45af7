// What a partial layout shows to the remaining steps where there are penalties: the automaton's state for
// each card that has neighbours still to come, packed into a key of a few words.
#pragma once

#include <vector>

#include "games/cards/solver/table/rule_automata.h"

namespace levelmill::cards {

class FrontierKeys {
 public:
  // `order` is the free cells, by step.
  FrontierKeys(RuleAutomata automata, const PairTerms& terms, std::span<const Cell> order);

  // One or more. The key before the first step is zero.
  size_t words() const { return words_; }

  // Turns `key` into the one after the step. Gives the step's pairs less the penalties that it makes certain.
  int32_t advance(size_t step, Symbol symbol, uint64_t* key) const {
    const StepPlan& plan = plans_[step];
    int32_t gain = 0;
    int unread = plan.unread;
    uint64_t own = automata_.start(plan.cell, symbol);
    for (const Reader& reader : plan.readers) {
      uint64_t& word = key[reader.slot.word];
      const uint64_t held = word >> reader.slot.shift & slot_mask_;
      const size_t state = held | reader.start;
      const RuleAutomata::Transition theirs = automata_.read(reader.unread, state, symbol);
      gain -= theirs.penalty;
      word ^= (held ^ theirs.next) << reader.slot.shift;
      if (!reader.free) continue;
      const Symbol other = automata_.owner(reader.unread, state);
      const RuleAutomata::Transition ours = automata_.read(unread--, own, other);
      own = ours.next;
      gain += terms_.pair[other][symbol] - ours.penalty;
    }
    if (unread > 0) key[plan.slot.word] |= own << plan.slot.shift;
    return gain;
  }

 private:
  // Where a key holds a state. A slot that holds none is zero, and so is the state that has read all.
  struct Slot {
    uint16_t word = 0;
    uint16_t shift = 0;
  };
  // A neighbour that reads the step's symbol: an earlier free cell, or a fixed card that can have a penalty.
  struct Reader {
    Slot slot;
    uint8_t unread;  // before it does
    bool free;
    RuleAutomata::State start;  // of a fixed card that has read nothing yet, and so is in no key; otherwise 0
  };
  struct StepPlan {
    Cell cell;
    uint8_t unread;  // the cell's free neighbours
    Slot slot;       // where some of them come later
    std::vector<Reader> readers;
  };

  RuleAutomata automata_;
  const PairTerms& terms_;
  std::vector<StepPlan> plans_;
  uint64_t slot_mask_ = 0;
  size_t words_ = 1;
};

}  // namespace levelmill::cards
