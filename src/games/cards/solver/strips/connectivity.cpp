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
using FrontierState = std::span<int64_t>;

// Gives the copy.
FrontierState append(std::vector<int64_t>& states, StateView state) {
  states.insert(states.end(), state.begin(), state.end());
  return FrontierState(states).last(state.size());
}

bool frontier_is_empty(StateView state) {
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
    const size_t length = start_.size();
    std::vector<int64_t>& states = next.words;
    std::vector<int64_t>& joined = next.scratch;
    states.assign(from.begin(), from.end());
    for (size_t turn = layer == 0 ? 0 : layer_ends_[layer - 1]; turn < layer_ends_[layer]; ++turn) {
      const Vertex& vertex = vertices_[turn];
      joined.clear();
      for (size_t at = 0; at < states.size(); at += length) {
        const StateView state = StateView(states).subspan(at, length);
        if (!vertex.fixed && kind != kind_) {
          append(joined, state);
        } else if (state[kFinished] == 0) {
          add_card(vertex, state, joined);
        }
      }
      next.work += joined.size();
      next.gave_up = next.work > kMostWork;
      if (next.gave_up) return;
      next.views.clear();
      for (size_t at = 0; at < joined.size(); at += length) {
        const FrontierState state = FrontierState(joined).subspan(at, length);
        if (leave(vertex, state) && may_go_on(state)) next.views.emplace_back(state);
      }
      std::ranges::sort(next.views, std::ranges::lexicographical_compare);
      next.views.erase(std::ranges::unique(next.views, std::ranges::equal).begin(), next.views.end());
      states.clear();
      for (const StateView state : next.views) append(states, state);
    }
  }

 private:
  // Adds each state that a card on `vertex` can lead to.
  virtual void add_card(const Vertex& vertex, StateView before, std::vector<int64_t>& out) const = 0;
  // Frees the slots that `vertex` was the last to need. False where that breaks the rule.
  virtual bool leave(const Vertex& vertex, FrontierState state) const = 0;

  static bool may_go_on(StateView state) {
    return state[kFinished] == 0 || (state[kEdgeMet] != 0 && frontier_is_empty(state));
  }

  Kind kind_;
  std::vector<Step> scope_;
  std::vector<Vertex> vertices_;    // in the variable order
  std::vector<size_t> layer_ends_;  // in `vertices_`
  std::vector<int64_t> start_;
};

// A card's slot holds the first slot of its component.
class GroupAutomaton final : public FrontierAutomaton {
 public:
  using FrontierAutomaton::FrontierAutomaton;

 private:
  static void rename(FrontierState state, int64_t from, int64_t to) {
    std::replace(state.begin() + kFirstSlot, state.end(), from, to);
  }

  void add_card(const Vertex& vertex, StateView before, std::vector<int64_t>& out) const override {
    const FrontierState state = append(out, before);
    state[vertex.slot] = static_cast<int64_t>(vertex.slot);
    state[kEdgeMet] |= vertex.at_edge ? 1 : 0;
    for (const size_t other : vertex.earlier) {
      const auto [first, later] = std::minmax({state[other], state[vertex.slot]});
      if (first != 0) rename(state, later, first);
    }
  }

  bool leave(const Vertex& vertex, FrontierState state) const override {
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
  static bool join(FrontierState state, size_t a, size_t b) {
    if (state[a] == 0 || state[b] == 0 || state[a] == static_cast<int64_t>(b)) return false;
    const int64_t one = std::exchange(state[a], 0);
    const int64_t other = std::exchange(state[b], 0);
    if (one != kGone) state[one] = other;
    if (other != kGone) state[other] = one;
    state[kFinished] |= one == kGone && other == kGone ? 1 : 0;
    return true;
  }

  // The walk joins the card to none, one or two of its earlier neighbours.
  void add_card(const Vertex& vertex, StateView before, std::vector<int64_t>& out) const override {
    const auto add = [&](std::initializer_list<size_t> neighbours) {
      const FrontierState state = append(out, before);
      state[vertex.slot] = static_cast<int64_t>(vertex.slot);
      if (!std::ranges::all_of(neighbours, [&](size_t other) { return join(state, vertex.slot, other); }))
        out.resize(out.size() - state.size());
    };
    add({});
    for (size_t first = 0; first < vertex.earlier.size(); ++first) {
      if (before[vertex.earlier[first]] == 0) continue;
      add({vertex.earlier[first]});
      for (size_t second = 0; second < first; ++second) add({vertex.earlier[first], vertex.earlier[second]});
    }
  }

  bool leave(const Vertex& vertex, FrontierState state) const override {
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
