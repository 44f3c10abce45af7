// Rule automata: a rule that reads some cells in the variable order, with no table of its states.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "games/cards/solver/state_set.h"
#include "games/cards/solver/strips/diagram.h"

namespace levelmill::cards {

// Where one kind leads from one state.
struct Successors {
  std::vector<int64_t> words;  // the states, end to end; none where the kind is forbidden
  Points gain;                 // never above 0
};

// One that is not deterministic gains nothing, and allows a spelling if any run does.
class Automaton {
 public:
  virtual ~Automaton() = default;

  // Rising, and not empty.
  virtual std::span<const Step> scope() const = 0;
  virtual bool deterministic() const { return true; }
  // All its states are as long as this one.
  virtual StateView start() const = 0;
  // `next` comes empty. After the last layer, any state is accepted.
  virtual void read(size_t layer, StateView state, Kind kind, Successors& next) const = 0;
};

// Writes automata out as diagrams.
class Unroller {
 public:
  // `domains` is by step.
  Unroller(int kinds, std::span<const KindSet> domains) : kinds_(kinds), domains_(domains) {}

  // Not reduced. Nothing where it looks set to take more than `max_words` of arcs and states, or the budget
  // ends.
  std::optional<Diagram> unroll(const Automaton& automaton, uint64_t max_words, Budget& budget);

 private:
  int kinds_;
  std::span<const KindSet> domains_;
  StateSet before_;
  StateSet after_;
  Successors next_;
};

}  // namespace levelmill::cards
