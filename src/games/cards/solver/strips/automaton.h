// Rule automata: a rule that reads some cells in the variable order, with no table of its states.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "base/open_table.h"
#include "games/cards/solver/strips/diagram.h"

namespace levelmill::cards {

using StateView = std::span<const int64_t>;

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

// Numbers states in the order in which they first come.
class StateSet {
 public:
  uint32_t number_of(StateView state);
  void clear();

  uint32_t size() const { return starts_.size() - 1; }
  // Until the next number_of().
  StateView operator[](uint32_t number) const {
    return {words_.data() + starts_[number], words_.data() + starts_[number + 1]};
  }
  uint64_t bytes() const { return 2 * sizeof(int64_t) * (words_.size() + 3 * starts_.size()); }

 private:
  uint32_t find_or_add(StateView state, uint32_t number);

  std::vector<int64_t> words_;
  std::vector<size_t> starts_{0};
  IndexTable index_;
  size_t room_ = 0;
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
