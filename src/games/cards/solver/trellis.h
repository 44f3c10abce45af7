// The frontiers that a pass can meet, step by step, and the moves between them. Each layout that keeps the
// local rules and that the bound leaves is one path. A trellis does not count cards, so it is far smaller
// than the sweep that runs over it.
#pragma once

#include <vector>

#include "games/cards/solver/pass.h"
#include "kernels/cards/lanes.h"

namespace levelmill::cards {

// The nodes after one step, by the kind that it placed. Before the first step there is one node.
struct Layer {
  std::array<uint32_t, kMaxSymbols + 1> by_kind{};  // where each kind's nodes start
  std::vector<uint32_t> starts;                     // of each node's edges, and their end
  std::vector<kernels::Edge> edges;

  uint32_t nodes() const { return starts.size() - 1; }
  Kind kind_of(uint32_t node) const {
    Kind kind = 0;
    while (node >= by_kind[kind + 1]) ++kind;
    return kind;
  }
  std::span<const kernels::Edge> edges_into(uint32_t node) const {
    return {edges.data() + starts[node], edges.data() + starts[node + 1]};
  }
};

// A path's score is `start` plus its gains. After any step, that sum is within `magnitude` of 0, and so is
// every score of the problem.
struct Trellis {
  End end = End::done;
  Points start;
  int64_t magnitude = 0;      // at most kMaxMagnitude
  std::vector<Layer> layers;  // by step; none where no path reaches the threshold
  uint64_t nodes = 0;
  uint64_t bytes = 0;

  void add(Layer layer) {
    nodes += layer.nodes();
    bytes += layer.nodes() * sizeof(uint32_t) + layer.edges.size() * sizeof(kernels::Edge);
    layers.push_back(std::move(layer));
  }
};

// Multipliers, and the bound that they give.
struct Pricing {
  Scale scale;
  Multipliers multipliers{};
  Points at_most;
};

}  // namespace levelmill::cards
