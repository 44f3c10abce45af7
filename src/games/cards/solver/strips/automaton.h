// Rule automata: a rule that reads some cells in the variable order, with no table of its states.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "games/cards/solver/state_set.h"
#include "games/cards/solver/strips/diagram.h"

namespace levelmill::cards {

// Where one kind leads.
struct Successors {
  std::vector<int64_t> words;  // the states, sorted, end to end; none where the kind is forbidden
  Points gain;                 // never above 0
  uint64_t work = 0;           // in words read and written
  bool gave_up = false;        // there were too many states on the way, and the rest means nothing
  // For the automaton's own use.
  std::vector<int64_t> scratch;
  std::vector<StateView> views;

  void clear() {
    words.clear();
    gain = {};
    work = 0;
    gave_up = false;
  }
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
  // `states` is one state or, unless it is deterministic, several end to end. `next` comes empty. After the
  // last layer, any state is accepted.
  virtual void read(size_t layer, StateView states, Kind kind, Successors& next) const = 0;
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
