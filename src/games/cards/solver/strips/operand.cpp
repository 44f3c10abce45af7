#include "games/cards/solver/strips/operand.h"

#include <algorithm>
#include <bit>
#include <cassert>

namespace levelmill::cards {

Operand::Operand(const Factor& factor)
    : factor_(&factor),
      kinds_(factor.diagram.kinds),
      values_(best_from(factor.diagram, factor.multipliers)),
      layers_(factor.diagram.layers() + 1) {
  if (on_demand()) layers_[0].sets.number_of(std::array<int64_t, 1>{0});
}

Operand::Operand(const Automaton& automaton, int kinds)
    : automaton_(&automaton), kinds_(kinds), layers_(automaton.scope().size() + 1) {
  layers_[0].sets.number_of(automaton.start());
}

int Operand::state_bits() const {
  if (on_demand()) return 32;
  uint32_t widest = 1;
  for (size_t layer = 0; layer < factor_->diagram.layers(); ++layer)
    widest = std::max(widest, factor_->diagram.width(layer));
  return static_cast<int>(std::bit_width(widest - 1));
}

const Move* Operand::moves(size_t layer, uint32_t state) {
  OperandLayer& at = layers_[layer];
  if (on_demand() ? state >= at.made.size() || !at.made[state] : at.moves.empty()) {
    bytes_ -= at.bytes() + layers_[layer + 1].bytes();
    on_demand() ? make_set(layer, state) : make_layer(layer);
    bytes_ += at.bytes() + layers_[layer + 1].bytes();
  }
  return &at.moves[state * kinds_];
}

void Operand::release(size_t layer) {
  bytes_ -= std::min(bytes_, layers_[layer].bytes());
  layers_[layer] = {};
}

BoundUnits Operand::value(size_t layer, StateView set) const {
  if (factor_ == nullptr) return {};
  BoundUnits best = kNoPath;
  for (const int64_t node : set) best = std::max(best, value(layer, node));
  return best;
}

void Operand::make_layer(size_t layer) {
  const Diagram& diagram = factor_->diagram;
  std::vector<Move>& moves = layers_[layer].moves;
  moves.resize(diagram.width(layer) * kinds_);
  for (int kind = 0; kind < diagram.kinds; ++kind) {
    const BoundUnits multiplier = factor_->multipliers[layer * kinds_ + kind];
    for (const Arc& arc : diagram.arcs_of(layer, kind)) {
      const BoundUnits slack = value(layer, arc.from) - arc.gain - multiplier - value(layer + 1, arc.to);
      assert(slack >= BoundUnits{});
      moves[arc.from * kinds_ + kind] = {arc.gain, slack, arc.to};
    }
  }
}

void Operand::follow_arcs(size_t layer, StateView nodes, Kind kind) {
  std::vector<int64_t>& next = successors_.words;
  const std::span<const Arc> arcs = factor_->diagram.arcs_of(layer, kind);
  std::vector<uint32_t>& firsts = layers_[layer].first_arcs;
  const size_t width = factor_->diagram.width(layer);
  if (firsts.empty()) {
    firsts.assign(width * kinds_, UINT32_MAX);
    for (size_t each = 0; each < kinds_; ++each) {
      const std::span<const Arc> all = factor_->diagram.arcs_of(layer, static_cast<int>(each));
      for (uint32_t arc = all.size(); arc-- > 0;) firsts[each * width + all[arc].from] = arc;
    }
  }
  for (const int64_t node : nodes) {
    for (size_t arc = firsts[kind * width + node]; arc < arcs.size() && arcs[arc].from == node; ++arc)
      next.push_back(arcs[arc].to);
  }
  successors_.work = 4 * (nodes.size() + next.size());
  std::ranges::sort(next);
  next.erase(std::unique(next.begin(), next.end()), next.end());
}

void Operand::make_set(size_t layer, uint32_t state) {
  constexpr uint64_t kWorkAMove = 16;
  OperandLayer& at = layers_[layer];
  at.made.resize(at.sets.size());
  at.moves.resize(at.sets.size() * kinds_);
  at.made[state] = true;
  const StateView set = at.sets[state];
  const BoundUnits before = value(layer, set);
  for (Kind kind = 0; kind < kinds_ && !gave_up_; ++kind) {
    successors_.clear();
    factor_ != nullptr ? follow_arcs(layer, set, kind) : automaton_->read(layer, set, kind, successors_);
    work_ += kWorkAMove + successors_.work;
    gave_up_ = successors_.gave_up;
    const StateView next = successors_.words;
    if (next.empty()) continue;
    const BoundUnits gain = in_units(successors_.gain);
    const BoundUnits multiplier =
        factor_ != nullptr ? factor_->multipliers[layer * kinds_ + kind] : BoundUnits{};
    const BoundUnits slack = before - gain - multiplier - value(layer + 1, next);
    assert(slack >= BoundUnits{});
    const bool last = layer + 1 == scope().size();
    at.moves[state * kinds_ + kind] = {gain, slack, last ? 0 : layers_[layer + 1].sets.number_of(next)};
  }
}

std::vector<Operand> operands_of(const Decomposition& decomposition, int kinds) {
  std::vector<Operand> operands(decomposition.factors.begin(), decomposition.factors.end());
  for (const auto& automaton : decomposition.automata) operands.emplace_back(*automaton, kinds);
  return operands;
}

}  // namespace levelmill::cards
