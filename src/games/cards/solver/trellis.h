// The frontiers that a pass can meet, step by step, and the moves between them. It does not count cards, so
// it is far smaller than the sweep that runs over it; and it leaves out the moves that the bound rules out.
#pragma once

#include <vector>

#include "games/cards/solver/pass.h"
#include "kernels/cards/lanes.h"

namespace levelmill::cards {

// The nodes after one step, by their last symbol. Before the first step there is one node.
struct Layer {
  std::array<uint32_t, kMaxSymbols + 1> by_symbol{};  // where each symbol's nodes start
  std::vector<uint32_t> starts;                       // of each node's edges, and their end
  std::vector<kernels::Edge> edges;

  uint32_t nodes() const { return starts.size() - 1; }
  std::span<const kernels::Edge> edges_into(uint32_t node) const {
    return {edges.data() + starts[node], edges.data() + starts[node + 1]};
  }
};

struct Trellis {
  Outcome::End end = Outcome::End::done;
  std::vector<Layer> layers;  // by step; none where no path reaches the threshold
  uint64_t nodes = 0;
  uint64_t bytes = 0;
};

// Whether a window is all that the rest of the route can see. If not, a trellis needs Terms::watchers.
bool windows_suffice(const Bound& bound);

Trellis build_trellis(const Pass& pass, Budget& budget);

}  // namespace levelmill::cards
