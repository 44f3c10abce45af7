// `when` and `unhappy` among touching neighbours, one neighbour at a time. Such a rule does not care which
// neighbour is which, so all cells share one small automaton, and it is made in microseconds.
#pragma once

#include <optional>
#include <vector>

#include "base/budget.h"
#include "games/cards/solver/table/pair_terms.h"

namespace levelmill::cards {

// The least automaton that reads a card's free neighbours, and charges its penalty as early as it is certain.
// States are numbered apart for each number of unread neighbours.
class RuleAutomata {
 public:
  using State = uint16_t;
  struct Transition {
    State next = 0;
    int32_t penalty = 0;  // never negative
  };

  // Adds each card's ceiling to the terms. Nothing, and the terms are spoilt, where a rule looks past the
  // touching neighbours, a `when` can take an `unhappy` term away, or the automaton is not small.
  static std::optional<RuleAutomata> build(PairTerms& terms, Budget& budget);

  // `symbol` is 0 for a fixed card.
  State start(Cell cell, Symbol symbol) const { return starts_[cell * symbols_ + symbol]; }
  // Whether the card can have a penalty.
  bool watches(Kind kind) const { return contains(watched_, kind); }
  size_t states(int unread) const { return owners_[unread].size(); }
  Transition read(int unread, size_t state, Symbol neighbour) const {
    return transitions_[unread][state * symbols_ + neighbour];
  }
  // The symbol on the card's own cell, where that is free.
  Symbol owner(int unread, size_t state) const { return owners_[unread][state]; }

 private:
  class Builder;

  size_t symbols_ = 0;
  KindSet watched_ = 0;
  std::vector<State> starts_;
  std::array<std::vector<Transition>, kMaxPairNeighbours + 1> transitions_;
  std::array<std::vector<Symbol>, kMaxPairNeighbours + 1> owners_;
};

}  // namespace levelmill::cards
