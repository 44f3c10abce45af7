// Counts paths as sets of links, piece by piece, in the manner of Knuth's SIMPATH.
#include <algorithm>
#include <cassert>
#include <tuple>
#include <vector>

#include "kernels/chain/stages.h"

namespace levelmill::kernels::chain {
namespace {

// Each piece of the frontier has a slot, whose five bits say what the links chosen so far make of it.
class Slots {
 public:
  static constexpr int kFull = 0;  // it needs no more links; so is an unused slot
  static constexpr int kBare = 1;  // it has no link yet
  static constexpr int kTied = 2;  // it ends a stretch whose other end is an end of the whole path
  static constexpr int kMate = 3;  // kMate + s: it ends a stretch whose other end is in slot s

  explicit Slots(State state) : bits_(__uint128_t{state.high} << 64 | state.low) {}
  State state() const { return {static_cast<uint64_t>(bits_), static_cast<uint64_t>(bits_ >> 64)}; }

  bool all_full() const { return bits_ == 0; }
  int operator[](int slot) const { return static_cast<int>(bits_ >> (kBits * slot)) & 31; }
  void set(int slot, int code) { bits_ ^= static_cast<__uint128_t>((*this)[slot] ^ code) << (kBits * slot); }

 private:
  static constexpr int kBits = 5;
  static_assert(kBits * (kMaxFrontierWidth + 1) <= 128);
  static_assert(kMate + kMaxFrontierWidth < 1 << kBits);
  __uint128_t bits_;
};

// A piece takes none, one or two of its links to the frontier.
static_assert(1 + kMaxFrontierWidth * (kMaxFrontierWidth + 1) / 2 <= Stages::kMaxSuccessors);

struct Stage {
  int slot = 0;  // of the piece that is met
  bool is_start = false;
  bool is_last = false;
  int slots_in_use = 0;
  int ends_allowed = 2;       // one is kept for a start that is yet to be met
  std::vector<int> linked;    // the slots of its links
  std::vector<int> leaving;   // slots with no link to a later piece
  std::vector<int> one_left;  // and with one
};

// A state while a stage changes it. Each change says whether a path can still come of it.
struct Partial {
  Slots slots;
  int ends = 0;  // of the whole path, that are settled
  bool closed = false;

  // The far end of the stretch that ends in `slot`, as a code.
  int far_end(int slot) const { return slots[slot] == Slots::kBare ? Slots::kMate + slot : slots[slot]; }

  void join_ends(int a, int b) {
    if (a != Slots::kTied) slots.set(a - Slots::kMate, b);
    if (b != Slots::kTied) slots.set(b - Slots::kMate, a);
    closed |= a == Slots::kTied && b == Slots::kTied;
  }

  bool link(int a, int b) {
    if (slots[a] == Slots::kFull || slots[b] == Slots::kFull || slots[a] == Slots::kMate + b) return false;
    const int far_a = far_end(a);
    const int far_b = far_end(b);
    slots.set(a, Slots::kFull);
    slots.set(b, Slots::kFull);
    join_ends(far_a, far_b);
    return true;
  }

  bool leave(int slot) {
    const int code = slots[slot];
    if (code == Slots::kFull) return true;
    if (code == Slots::kBare) return false;
    slots.set(slot, Slots::kFull);
    join_ends(code, Slots::kTied);
    ++ends;
    return true;
  }

  bool finish(const Stage& stage) {
    for (const int slot : stage.leaving) {
      if (!leave(slot)) return false;
    }
    int ends_to_come = 0;
    for (const int slot : stage.one_left) ends_to_come += static_cast<int>(slots[slot] == Slots::kBare);
    if (ends + ends_to_come > stage.ends_allowed) return false;
    return stage.is_last ? closed && slots.all_full() : !closed;
  }
};

class FrontierStages final : public Stages {
 public:
  FrontierStages(const Graph& graph, const Order& order) : weight_(graph.reversible() ? 2 : 1) {
    std::array<int, kMaxPieces> slot_of{};
    uint64_t taken_slots = 0;
    Pieces frontier = 0;
    Pieces later = graph.all();
    for (int index = 0; index < graph.size; ++index) {
      const int piece = order[index];
      later ^= only(piece);
      Stage& stage = stages_.emplace_back();
      stage.slot = slot_of[piece] = std::countr_one(taken_slots);
      assert(stage.slot <= kMaxFrontierWidth);
      stage.is_start = piece == graph.start;
      stage.is_last = later == 0;
      stage.ends_allowed = graph.start != kNoPiece && has(later, graph.start) ? 1 : 2;
      taken_slots |= only(stage.slot);
      stage.slots_in_use = std::bit_width(taken_slots);
      for (const int other : Each{graph.links[piece] & frontier}) stage.linked.push_back(slot_of[other]);
      frontier |= only(piece);
      for (const int other : Each{frontier}) {
        const Pieces ahead = graph.links[other] & later;
        if (several(ahead)) continue;
        (ahead == 0 ? stage.leaving : stage.one_left).push_back(slot_of[other]);
        if (ahead != 0) continue;
        frontier ^= only(other);
        taken_slots ^= only(slot_of[other]);
      }
    }
  }

  int size() const override { return static_cast<int>(stages_.size()); }
  State origin() const override { return {}; }
  int weight() const override { return weight_; }
  double forecast(int /*stage*/, double states, double /*states_before*/) const override { return states; }

  size_t expand(int index, State state, Successors& next) const override {
    const Stage& stage = stages_[index];
    Partial unlinked{Slots(state)};
    unlinked.slots.set(stage.slot, stage.is_start ? Slots::kTied : Slots::kBare);
    for (int slot = 0; slot < stage.slots_in_use; ++slot) {
      unlinked.ends += static_cast<int>(unlinked.slots[slot] == Slots::kTied);
    }
    assert(unlinked.ends <= 2);

    size_t count = 0;
    const auto emit = [&](Partial partial) {
      if (partial.finish(stage)) next[count++] = partial.slots.state();
    };
    emit(unlinked);
    for (size_t first = 0; first < stage.linked.size(); ++first) {
      Partial once = unlinked;
      if (!once.link(stage.slot, stage.linked[first])) continue;
      emit(once);
      for (size_t second = 0; second < first; ++second) {
        Partial twice = once;
        if (twice.link(stage.slot, stage.linked[second])) emit(twice);
      }
    }
    return count;
  }

 private:
  std::vector<Stage> stages_;
  int weight_;
};

// The first pieces of an order, and an estimate of the states that they cost.
struct Prefix {
  FrontierOrder found;
  Pieces met = 0;
  Pieces frontier = 0;
  double cost = 0;
  double rank = 0;
};

Prefix extended(const Graph& graph, Prefix prefix, int index, int piece) {
  prefix.found.order[index] = static_cast<uint8_t>(piece);
  prefix.met |= only(piece);
  prefix.frontier |= only(piece);
  int width = 0;
  double states = 1;
  for (const int other : Each{prefix.frontier}) {
    const Pieces ahead = graph.links[other] & ~prefix.met;
    if (ahead == 0) {
      prefix.frontier ^= only(other);
    } else {
      ++width;
      states *= several(ahead) && (graph.links[other] & prefix.met) != 0 ? 3.5 : 2.5;
    }
  }
  prefix.found.width = std::max(prefix.found.width, width);
  prefix.cost += states;
  prefix.rank = prefix.cost + 4 * states;
  return prefix;
}

}  // namespace

// A beam search over the sets of pieces met so far.
FrontierOrder narrow_order(const Graph& graph) {
  const size_t beam_width = graph.size <= 32 ? 16 : 128;
  std::vector<Prefix> beam(1);
  std::vector<Prefix> longer;
  for (int index = 0; index < graph.size; ++index) {
    longer.clear();
    for (const Prefix& prefix : beam) {
      Pieces near = 0;
      for (const int piece : Each{prefix.frontier}) near |= graph.links[piece] & ~prefix.met;
      for (const int piece : Each{near != 0 ? near : graph.all() & ~prefix.met}) {
        longer.push_back(extended(graph, prefix, index, piece));
      }
    }
    std::ranges::sort(longer, {},
                      [](const Prefix& prefix) { return std::tie(prefix.rank, prefix.found.order); });
    beam.clear();
    for (size_t i = 0; i < longer.size() && beam.size() < beam_width; ++i) {
      if (std::ranges::find(beam, longer[i].met, &Prefix::met) == beam.end()) beam.push_back(longer[i]);
    }
  }
  return beam.front().found;
}

std::unique_ptr<Stages> frontier_stages(const Graph& graph, const FrontierOrder& order) {
  return std::make_unique<FrontierStages>(graph, order.order);
}

}  // namespace levelmill::kernels::chain
