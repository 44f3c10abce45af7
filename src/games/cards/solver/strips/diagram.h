// Weighted decision diagrams: a function of some cells, as a graph with one layer of arcs for each.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "games/cards/solver/trellis.h"

namespace levelmill::cards {

// The scale of every bound on diagrams.
inline constexpr Scale kStripScale{1 << 14, 1};
constexpr BoundUnits in_units(Points points) { return {points.count * kStripScale.up}; }

// Every sum of gains and multipliers lies strictly within kFar of 0, so adding one to these is safe.
inline constexpr BoundUnits kFar{int64_t{1} << 60};
inline constexpr BoundUnits kNoPath = -kFar * 4;

// Nodes count from 0 in each layer.
struct Arc {
  uint32_t from = 0;
  uint32_t to = 0;
  BoundUnits gain;  // part of a point, where two diagrams share a term
};

// A path from the one root through all layers spells a kind for each step of the scope, and is worth
// `constant` plus its gains. What no path spells is forbidden.
struct Diagram {
  explicit Diagram(int kind_count) : kinds(kind_count) {}

  int kinds;
  BoundUnits constant;
  std::vector<Step> scope;                  // by layer, rising
  std::vector<uint32_t> node_starts{0, 1};  // for numbering all nodes: the root, then those after each layer
  std::vector<uint32_t> arc_starts{0};      // by layer and kind
  std::vector<Arc> arcs;

  size_t layers() const { return scope.size(); }
  // Of the nodes before `layer`.
  uint32_t width(size_t layer) const { return node_starts[layer + 1] - node_starts[layer]; }
  std::span<const Arc> arcs_of(size_t layer, int kind) const {
    return {arcs.data() + arc_starts[layer * kinds + kind],
            arcs.data() + arc_starts[layer * kinds + kind + 1]};
  }

  // To build one: add the arcs of each kind in turn and end it, then end the layer.
  void end_kind() { arc_starts.push_back(arcs.size()); }
  void end_layer(Step step, uint32_t nodes_after) {
    scope.push_back(step);
    node_starts.push_back(node_starts.back() + nodes_after);
  }
};

// The least diagram with the same paths and worths: no dead ends, no two nodes with the same future, and a
// best way on from each node that gains 0. The arcs of a layer and kind are sorted. Nothing where there is no
// path.
std::optional<Diagram> reduce(const Diagram& diagram);

// Below, `multipliers` are by layer and kind, and add to the gain of each such arc.

// By node: the most that a path from there on gains, or kNoPath.
std::vector<BoundUnits> best_from(const Diagram& diagram, std::span<const BoundUnits> multipliers);

// Reduced, and without the arcs that lie outside `domains` (by step) or only on paths that gain under
// `least`.
std::optional<Diagram> prune(Diagram diagram, std::span<const BoundUnits> multipliers,
                             std::span<const KindSet> domains, BoundUnits least);

// Of a reduced diagram over all the steps, whose paths are worth their layouts' scores. It ends with
// End::memory where it takes more than `max_bytes`, or has a gain that 32 bits cannot hold.
Trellis to_trellis(const Diagram& diagram, int64_t magnitude, uint64_t max_bytes, const Budget& budget);

}  // namespace levelmill::cards
