#include "games/cards/solver/strips/connectivity.h"

#include <algorithm>
#include <utility>

namespace levelmill::cards {
namespace {

// A cell that may hold the kind. From its turn to that of its last neighbour, it has a slot in the state.
struct Vertex {
  bool fixed = false;
  bool at_edge = false;
  size_t slot = 0;
  std::vector<size_t> earlier;                   // the slots of its earlier neighbours
  std::vector<std::pair<size_t, bool>> leaving;  // the slots that are free after it, and their `at_edge`
};

// A state is these three words, then the slots. A slot that is free, or has no card, holds 0.
enum FrontierWord : uint8_t {
  kFinished,  // the group or walk is whole, so no more cards may come
  kEdgeMet,   // what `from_edge` asks for; always set without it
  kEnds,      // of the walk, that have left the frontier
  kFirstSlot,
};
using FrontierState = std::vector<int64_t>;

bool frontier_is_empty(const FrontierState& state) {
  return std::all_of(state.begin() + kFirstSlot, state.end(), [](int64_t slot) { return slot == 0; });
}

class FrontierAutomaton : public Automaton {
 public:
  FrontierAutomaton(const Problem& problem, const StripOrder& order, Kind kind) : kind_(kind) {
    std::vector<Cell> cells;
    std::vector<int> turn_of(problem.cells.size(), -1);
    for (const Cell cell : order.all_cells) {
      if (!contains(problem.domain(cell), kind)) continue;
      turn_of[cell] = static_cast<int>(cells.size());
      cells.push_back(cell);
      if (problem.cells[cell].fixed != kFree) continue;
      scope_.push_back(order.step_of[cell]);
      layer_ends_.push_back(cells.size());
    }
    // Fixed cards go with the next free cell, or with the last. With none, any step will do to check them.
    if (scope_.empty()) scope_.push_back(0);
    layer_ends_.resize(scope_.size());
    layer_ends_.back() = cells.size();

    vertices_.resize(cells.size());
    std::vector<size_t> spare;
    size_t words = kFirstSlot;
    for (int turn = 0; turn < std::ssize(cells); ++turn) {
      Vertex& vertex = vertices_[turn];
      vertex.fixed = problem.cells[cells[turn]].fixed != kFree;
      vertex.at_edge = problem.sides.edges(cells[turn]) > 0;
      if (spare.empty()) spare.push_back(words++);
      vertex.slot = spare.back();
      spare.pop_back();
      int last = turn;
      for (const Cell other : problem.sides.cells(cells[turn])) {
        last = std::max(last, turn_of[other]);
        if (turn_of[other] >= 0 && turn_of[other] < turn)
          vertex.earlier.push_back(vertices_[turn_of[other]].slot);
      }
      vertices_[last].leaving.emplace_back(vertex.slot, vertex.at_edge);
      for (const auto& [slot, at_edge] : vertex.leaving) spare.push_back(slot);
    }
    start_.resize(words);
    start_[kEdgeMet] = problem.scorings[kind].from_edge ? 0 : 1;
  }

  std::span<const Step> scope() const override { return scope_; }
  StateView start() const override { return start_; }

  void read(size_t layer, StateView from, Kind kind, Successors& next) const override {
    constexpr uint64_t kMostWork = 1 << 22;  // a long run of fixed cards can have any number of walks
    std::vector<FrontierState> states;
    for (; !from.empty(); from = from.subspan(start_.size()))
      states.emplace_back(from.begin(), from.begin() + std::ssize(start_));
    for (size_t turn = layer == 0 ? 0 : layer_ends_[layer - 1]; turn < layer_ends_[layer]; ++turn) {
      const Vertex& vertex = vertices_[turn];
      if (vertex.fixed || kind == kind_) {
        std::vector<FrontierState> joined;
        for (FrontierState& before : states) {
          if (before[kFinished] == 0) add_card(vertex, std::move(before), joined);
        }
        states = std::move(joined);
      }
      next.work += states.size() * start_.size();
      next.gave_up = next.work > kMostWork;
      if (next.gave_up) return;
      std::vector<FrontierState> left;
      for (FrontierState& after : states) {
        if (leave(vertex, after) && may_go_on(after)) left.push_back(std::move(after));
      }
      std::ranges::sort(left);
      left.erase(std::unique(left.begin(), left.end()), left.end());
      states = std::move(left);
    }
    for (const FrontierState& after : states) next.words.insert(next.words.end(), after.begin(), after.end());
  }

 private:
  // Adds each state that a card on `vertex` can lead to.
  virtual void add_card(const Vertex& vertex, FrontierState state, std::vector<FrontierState>& out) const = 0;
  // Frees the slots that `vertex` was the last to need. False where that breaks the rule.
  virtual bool leave(const Vertex& vertex, FrontierState& state) const = 0;

  static bool may_go_on(const FrontierState& state) {
    return state[kFinished] == 0 || (state[kEdgeMet] != 0 && frontier_is_empty(state));
  }

  Kind kind_;
  std::vector<Step> scope_;
  std::vector<Vertex> vertices_;    // in the variable order
  std::vector<size_t> layer_ends_;  // in `vertices_`
  FrontierState start_;
};

// A card's slot holds the first slot of its component.
class GroupAutomaton final : public FrontierAutomaton {
 public:
  using FrontierAutomaton::FrontierAutomaton;

 private:
  static void rename(FrontierState& state, int64_t from, int64_t to) {
    std::replace(state.begin() + kFirstSlot, state.end(), from, to);
  }

  void add_card(const Vertex& vertex, FrontierState state, std::vector<FrontierState>& out) const override {
    state[vertex.slot] = static_cast<int64_t>(vertex.slot);
    state[kEdgeMet] |= vertex.at_edge ? 1 : 0;
    for (const size_t other : vertex.earlier) {
      const auto [first, later] = std::minmax({state[other], state[vertex.slot]});
      if (first != 0) rename(state, later, first);
    }
    out.push_back(std::move(state));
  }

  bool leave(const Vertex& vertex, FrontierState& state) const override {
    for (const auto& [slot, at_edge] : vertex.leaving) {
      const int64_t component = std::exchange(state[slot], 0);
      if (component == 0) continue;
      const auto first = std::find(state.begin() + kFirstSlot, state.end(), component);
      if (first != state.end()) {
        rename(state, component, first - state.begin());
      } else if (std::exchange(state[kFinished], 1) != 0) {
        return false;
      }
    }
    return true;
  }
};

// The cards so far form pieces of the walk. The slot of a card at an end of a piece holds the slot of the
// other end: its own where it is alone, or kGone where that end has left the frontier and so ends the whole
// walk.
class PathAutomaton final : public FrontierAutomaton {
 public:
  using FrontierAutomaton::FrontierAutomaton;
  bool deterministic() const override { return false; }

 private:
  static constexpr int64_t kGone = -1;

  // Makes one piece of two. False where one of the slots is no end, or they are the ends of one piece.
  static bool join(FrontierState& state, size_t a, size_t b) {
    if (state[a] == 0 || state[b] == 0 || state[a] == static_cast<int64_t>(b)) return false;
    const int64_t one = std::exchange(state[a], 0);
    const int64_t other = std::exchange(state[b], 0);
    if (one != kGone) state[one] = other;
    if (other != kGone) state[other] = one;
    state[kFinished] |= one == kGone && other == kGone ? 1 : 0;
    return true;
  }

  void add_card(const Vertex& vertex, FrontierState state, std::vector<FrontierState>& out) const override {
    state[vertex.slot] = static_cast<int64_t>(vertex.slot);
    for (size_t first = 0; first < vertex.earlier.size(); ++first) {
      FrontierState once = state;
      if (!join(once, vertex.slot, vertex.earlier[first])) continue;
      for (size_t second = 0; second < first; ++second) {
        FrontierState twice = once;
        if (join(twice, vertex.slot, vertex.earlier[second])) out.push_back(std::move(twice));
      }
      out.push_back(std::move(once));
    }
    out.push_back(std::move(state));
  }

  bool leave(const Vertex& vertex, FrontierState& state) const override {
    for (const auto& [slot, at_edge] : vertex.leaving) {
      const int64_t other_end = std::exchange(state[slot], 0);
      if (other_end == 0) continue;
      const bool alone = other_end == static_cast<int64_t>(slot);
      state[kEnds] += alone ? 2 : 1;
      state[kEdgeMet] |= at_edge ? 1 : 0;
      if (alone || other_end == kGone) {
        state[kFinished] = 1;
      } else {
        state[other_end] = kGone;
      }
    }
    return state[kEnds] < 2 || (state[kEnds] == 2 && state[kEdgeMet] != 0);
  }
};

}  // namespace

std::unique_ptr<Automaton> connectivity_automaton(const Problem& problem, const StripOrder& order,
                                                  Kind kind) {
  if (problem.scorings[kind].connected == Connected::path)
    return std::make_unique<PathAutomaton>(problem, order, kind);
  return std::make_unique<GroupAutomaton>(problem, order, kind);
}

}  // namespace levelmill::cards
