// Whether one walk visits every vertex of a graph once: a Hamiltonian path. The referee asks it of a layout's
// `path` cards. The solvers have their own ways, unless a level has no free cell.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace levelmill::cards {

struct WalkGraph {
  std::vector<std::vector<int>> beside;  // by vertex. The graph is connected, and has a vertex
  std::vector<bool> may_start;           // one end of the walk must be such a vertex
};

// Exact. Nothing where neither a walk nor a proof that there is none was found within `effort`, which is
// roughly in microseconds.
std::optional<bool> has_walk(const WalkGraph& graph, uint64_t effort);

}  // namespace levelmill::cards
