#include "games/cards/walk.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <string>
#include <unordered_set>

#include "base/random.h"

namespace levelmill::cards {
namespace {

struct BreadthFirst {
  std::vector<int> order;
  std::vector<int> depth;  // by vertex
};

BreadthFirst breadth_first(const WalkGraph& graph, int root) {
  BreadthFirst found{{root}, std::vector<int>(graph.beside.size(), -1)};
  found.depth[root] = 0;
  for (size_t next = 0; next < found.order.size(); ++next) {
    const int vertex = found.order[next];
    for (const int other : graph.beside[vertex]) {
      if (found.depth[other] >= 0) continue;
      found.depth[other] = found.depth[vertex] + 1;
      found.order.push_back(other);
    }
  }
  return found;
}

// A vertex with one neighbour must be an end. And where two colours can alternate, a walk's ends have the
// commoner colour, which leads by one; or, with as many of each, one end has each colour.
bool ends_are_possible(const WalkGraph& graph) {
  const std::vector<int> depth = breadth_first(graph, 0).depth;
  std::vector<int> dead_ends;
  std::array<int, 2> coloured{};
  std::array<bool, 2> starts{};
  bool alternates = true;
  for (int vertex = 0; vertex < std::ssize(depth); ++vertex) {
    if (graph.beside[vertex].size() == 1) dead_ends.push_back(vertex);
    ++coloured[depth[vertex] % 2];
    starts[depth[vertex] % 2] |= graph.may_start[vertex];
    for (const int other : graph.beside[vertex]) alternates &= depth[other] != depth[vertex];
  }
  if (dead_ends.size() > 2 || (!starts[0] && !starts[1])) return false;
  if (dead_ends.size() == 2 && !graph.may_start[dead_ends[0]] && !graph.may_start[dead_ends[1]]) return false;
  if (!alternates) return true;
  const int lead = coloured[1] - coloured[0];
  if (lead == 0) return dead_ends.size() < 2 || (depth[dead_ends[0]] + depth[dead_ends[1]]) % 2 == 1;
  const int commoner = lead > 0 ? 1 : 0;
  return std::abs(lead) == 1 && starts[commoner] &&
         std::ranges::all_of(dead_ends, [&](int vertex) { return depth[vertex] % 2 == commoner; });
}

// Looks for a walk by Posa's rotations: the end steps to a new vertex if it can, and otherwise to one that
// the walk has, whose successor becomes the end. It soon finds one where there are many.
bool finds_walk(const WalkGraph& graph, uint64_t steps) {
  constexpr uint64_t kTurnEvery = 16;
  Random random(steps);
  std::vector<int> walk{0};
  std::vector<int> place(graph.beside.size(), -1);
  place[0] = 0;
  const auto reverse_from = [&](int first) {
    std::reverse(walk.begin() + first, walk.end());
    for (int i = first; i < std::ssize(walk); ++i) place[walk[i]] = i;
  };
  for (uint64_t step = 0; step < steps; ++step) {
    if (walk.size() == place.size() && (graph.may_start[walk.front()] || graph.may_start[walk.back()]))
      return true;
    const std::vector<int>& beside = graph.beside[walk.back()];
    const auto fresh = std::ranges::find_if(beside, [&](int vertex) { return place[vertex] < 0; });
    const int next = fresh != beside.end() && random.below(2) == 0 ? *fresh : random.pick(beside);
    if (place[next] < 0) {
      place[next] = static_cast<int>(walk.size());
      walk.push_back(next);
    } else if (beside.size() == 1 || random.below(kTurnEvery) == 0) {
      reverse_from(0);
    } else if (place[next] + 2 == std::ssize(walk) && random.below(kTurnEvery) == 0) {
      place[walk.back()] = -1;
      walk.pop_back();
    } else {
      reverse_from(place[next] + 1);
    }
  }
  return false;
}

// Decides it by dynamic programming over the edges. Two more vertices, joined to each other, close a walk
// into a cycle: one is beside the vertices that may start, and the other beside all. Each vertex with edges
// still to come has a slot. A state gives each slot's mate: itself with no edge chosen, the far end of its
// stretch with one, and kFull with two.
class WalkSweep {
 public:
  explicit WalkSweep(const WalkGraph& graph) : graph_(graph), slots_(graph.beside.size(), kFull) {}

  std::optional<bool> run(uint64_t most_steps) {
    // From a far vertex, breadth first, few vertices are open at a time.
    const std::vector<int> order = breadth_first(graph_, breadth_first(graph_, 0).order.back()).order;
    std::vector<size_t> to_come(order.size());
    for (const int vertex : order) to_come[vertex] = graph_.beside[vertex].size();
    for (const int vertex : order) {
      if (!open(vertex)) return std::nullopt;
      const bool last = vertex == order.back();
      const char slot = slots_[vertex];
      bool closed = choose_edge(slot, kAnyEnd, last);
      if (graph_.may_start[vertex]) closed |= choose_edge(slot, kStart, last);
      for (const int other : graph_.beside[vertex]) {
        if (slots_[other] == kFull) continue;
        closed |= choose_edge(slot, slots_[other], last);
        --to_come[vertex];
        if (--to_come[other] == 0) close(other);
      }
      if (closed) return true;
      if (to_come[vertex] == 0) close(vertex);
      if (states_.empty()) break;
      if (steps_ > most_steps || states_.size() > kMostStates) return std::nullopt;
    }
    return false;
  }

 private:
  static constexpr char kStart = 0;
  static constexpr char kAnyEnd = 1;
  static constexpr char kFull = 127;
  static constexpr size_t kMostStates = 1 << 19;

  bool open(int vertex) {
    const bool reuses = !spare_.empty();
    if (!reuses && width_ == kFull) return false;
    const char slot = slots_[vertex] = reuses ? spare_.back() : width_++;
    if (reuses) spare_.pop_back();
    for (std::string& state : states_) {
      state.resize(width_);
      state[slot] = slot;
    }
    return true;
  }

  // A vertex with no edge to come must have two.
  void close(int vertex) {
    const char slot = slots_[vertex];
    std::erase_if(states_, [&](const std::string& state) { return state[slot] != kFull; });
    spare_.push_back(slot);
  }

  // Adds the states that take this edge. True where it closes a cycle through all vertices.
  bool choose_edge(char a, char b, bool last_vertex) {
    steps_ += states_.size();
    std::unordered_set<std::string> next(states_.begin(), states_.end());
    const size_t before = states_.size();
    for (size_t i = 0; i < before; ++i) {
      std::string state = states_[i];
      const char far_a = state[a];
      const char far_b = state[b];
      if (far_a == kFull || far_b == kFull) continue;
      state[a] = state[b] = kFull;
      if (far_a == b) {
        if (last_vertex && std::ranges::count(state, kFull) == width_) return true;
        continue;
      }
      state[far_a] = far_b;
      state[far_b] = far_a;
      if (next.insert(state).second) states_.push_back(std::move(state));
    }
    return false;
  }

  const WalkGraph& graph_;
  std::vector<char> slots_;  // by vertex; kFull until it is opened
  std::vector<char> spare_;
  char width_ = 2;
  std::vector<std::string> states_{{kAnyEnd, kStart}};
  uint64_t steps_ = 0;
};

}  // namespace

std::optional<bool> has_walk(const WalkGraph& graph, uint64_t effort) {
  const uint64_t vertices = graph.beside.size();
  if (vertices == 1) return graph.may_start[0];
  if (!ends_are_possible(graph)) return false;
  // Rotations are quick on wide shapes, and the sweep on narrow ones. They take turns, for ever longer.
  for (uint64_t steps = 8 * vertices;; steps *= 8) {
    if (finds_walk(graph, steps)) return true;
    if (const std::optional<bool> found = WalkSweep(graph).run(4 * steps)) return found;
    if (8 * steps > effort) return std::nullopt;
  }
}

}  // namespace levelmill::cards
