// Counting as a sweep: one state at first, and at each stage every state gives way to its successors. Equal
// states merge and add up their ways. The ways of the last stage's states, times weight(), are the orders.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>

#include "kernels/chain/graph.h"

namespace levelmill::kernels::chain {

struct State {
  uint64_t low = 0;
  uint64_t high = 0;
  bool operator==(const State&) const = default;
};

class Stages {
 public:
  static constexpr size_t kMaxSuccessors = 512;
  using Successors = std::array<State, kMaxSuccessors>;

  virtual ~Stages() = default;
  virtual int size() const = 0;
  virtual State origin() const = 0;
  virtual int weight() const = 0;
  // Fills the start of `next`, and says how much of it.
  virtual size_t expand(int stage, State state, Successors& next) const = 0;
  // About how many states the widest stage will hold, and no more than that, from the last two stages.
  virtual double forecast(int stage, double states, double states_before) const = 0;
};

// A stage is a move, and a state is (piece, pieces left). For any graph; at most 2^size * size states.
// With `folded`, states that a symmetry of the graph maps onto each other are one.
std::unique_ptr<Stages> subset_stages(const Graph& graph, bool folded);

// The same, with one state for positions that differ only in the order of their rows and columns. It needs
// has_patterns(): jumps, reversing, links between all pieces in line, and at most 128 crossings of such
// lines.
bool has_patterns(const Graph& graph);
std::unique_ptr<Stages> pattern_stages(const Graph& graph);

// For both, growth slows steadily, to none at about the middle stage.
inline double forecast_of_subsets(int pieces, int stage, double states, double states_before) {
  const double growth = states / states_before;
  for (int ahead = stage + 3; growth > 1 && ahead <= pieces / 2; ahead += 3) states *= growth;
  return states;
}

// The pieces in an order that keeps the frontier narrow: those already met that have links to others.
struct FrontierOrder {
  Order order{};
  int width = 0;
};
FrontierOrder narrow_order(const Graph& graph);

// A stage meets a piece and picks its links to the frontier; a state is how the stretches of path so far end
// there. For graphs with jumps, reversing and two pieces or more. The states grow with the width alone.
inline constexpr int kMaxFrontierWidth = 24;
std::unique_ptr<Stages> frontier_stages(const Graph& graph, const FrontierOrder& order);

}  // namespace levelmill::kernels::chain
