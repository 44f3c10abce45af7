// A factor or an automaton as a product or a search reads it: a table of moves with one for each state and
// kind.
#pragma once

#include <utility>
#include <vector>

#include "games/cards/solver/strips/factor.h"

namespace levelmill::cards {

struct Move {
  static constexpr BoundUnits kForbidden = kFar * 4;

  BoundUnits gain;
  // How far the move lowers the best that a path can still gain, with multipliers: never negative. The slacks
  // of a whole path sum to the gap between it and the best one.
  BoundUnits slack = kForbidden;
  uint32_t next = 0;  // 0 after the last layer, as before the first
};

// Of an automaton, or a factor that is not deterministic, only the states that are asked for are made. Each
// is the set of the original's states that a spelling leads to, so a spelling has one path.
class Operand {
 public:
  explicit Operand(const Factor& factor);
  Operand(const Automaton& automaton, int kinds);

  std::span<const Step> scope() const {
    return factor_ != nullptr ? factor_->diagram.scope : automaton_->scope();
  }
  bool on_demand() const { return factor_ == nullptr || !factor_->deterministic; }
  int state_bits() const;
  // The most that a path gains, with multipliers.
  BoundUnits best() const { return value(0, 0); }

  // By kind. Unless it is on demand, this makes the moves of the layer's other states too.
  const Move* moves(size_t layer, uint32_t state);
  // By state and kind, as far as they are made.
  const Move* table(size_t layer) const { return layers_[layer].moves.data(); }
  // The layer will not be asked for again.
  void release(size_t layer);
  uint64_t bytes() const { return bytes_; }
  // What moves on demand have cost since the last call.
  uint64_t take_work() { return std::exchange(work_, 0); }
  // Whether a state was too large to make. Moves are then missing, and nothing may be concluded.
  bool gave_up() const { return gave_up_; }

 private:
  struct OperandLayer {
    std::vector<Move> moves;
    // On demand.
    std::vector<bool> made;            // by state
    std::vector<uint32_t> first_arcs;  // of a factor, by kind and node
    StateSet sets;                     // of an automaton's states, or a factor's nodes

    uint64_t bytes() const { return moves.size() * sizeof(Move) + sets.bytes(); }
  };

  BoundUnits value(size_t layer, int64_t node) const {
    return factor_ != nullptr ? values_[factor_->diagram.node_starts[layer] + node] : BoundUnits{};
  }
  BoundUnits value(size_t layer, StateView set) const;
  void make_layer(size_t layer);
  void make_set(size_t layer, uint32_t state);
  void follow_arcs(size_t layer, StateView nodes, Kind kind);

  const Factor* factor_ = nullptr;
  const Automaton* automaton_ = nullptr;
  size_t kinds_;
  std::vector<BoundUnits> values_;  // a factor's best_from()
  std::vector<OperandLayer> layers_;
  uint64_t bytes_ = 0;
  uint64_t work_ = 0;
  bool gave_up_ = false;
  Successors successors_;
};

// One for each factor, then each automaton.
std::vector<Operand> operands_of(const Decomposition& decomposition, int kinds);

}  // namespace levelmill::cards
