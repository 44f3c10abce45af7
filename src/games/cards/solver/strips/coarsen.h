// Merging factors into larger ones, which see more of the rules exactly and so give a tighter bound.
#pragma once

#include <functional>

#include "games/cards/solver/strips/product.h"

namespace levelmill::cards {

// The product of `factors` and of automata, with the sum of their multipliers, less what lies only on paths
// with more slack than the gap. `operands` are theirs. No factor where there is no path, or the product ended
// early.
struct Merger {
  End end = End::done;
  std::optional<Factor> factor;
  uint64_t nodes = 0;
};
Merger merge_factors(std::span<const Factor* const> factors, std::span<Operand> operands,
                     const Counters& counters, const ProductLimits& limits, Budget& budget);

// Merges the factors to which `group_of` gives the same number, those of the whole board aside. The groups
// share the arcs and the memory, and one that needs more stays as it is. It is done where all were merged.
End coarsen(Decomposition& decomposition, const Counters& counters,
            const std::function<int(const Factor&)>& group_of, uint64_t max_arcs, uint64_t memory_bytes,
            Budget& budget);

}  // namespace levelmill::cards
