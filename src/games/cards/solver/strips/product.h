// The product of operands: one diagram for the spellings that they all allow, whose gains are the sums of
// theirs.
#pragma once

#include <optional>

#include "games/cards/solver/strips/operand.h"

namespace levelmill::cards {

struct ProductLimits {
  std::span<const KindSet> domains;  // by step
  BoundUnits gap = kFar;             // a spelling whose slacks sum to more may be left out
  uint64_t memory_bytes = 0;
  // It ends with End::allowance past so many arcs, or once the budget has spent so much.
  uint64_t max_arcs = UINT64_MAX;
  uint64_t last_work = UINT64_MAX;
  // A beam search: only so many nodes of a layer, those with the least slack, are kept.
  size_t max_width = SIZE_MAX;
};

struct Product {
  End end = End::done;
  std::optional<Diagram> diagram;  // not reduced, and with a constant of 0; nothing where it has no path
  uint64_t nodes = 0;
};

// It also leaves out spellings that it can see to break a counter.
Product multiply(std::span<Operand> operands, int kinds, const Counters& counters,
                 const ProductLimits& limits, Budget& budget);

}  // namespace levelmill::cards
