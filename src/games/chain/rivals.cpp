#include "games/chain/rivals.h"

#include <utility>

namespace levelmill::chain {
namespace {

constexpr uint64_t kStepsPerJoin = 3;

// The forced links of Deducer where both ends are known, with no reasons kept and in no set order. The two
// ends count as joined, so an order is a cycle. Invariant: any one open link may be chosen.
class Cycle {
 public:
  Cycle(const Graph& graph, int last)
      : links_(graph.links),
        unfinished_(graph.all()),
        tips_(only(graph.start) | only(last)),
        unchecked_(graph.all()),
        missing_(graph.size - 1) {
    for (int piece = 0; piece < graph.size; ++piece) mate_[piece] = static_cast<uint8_t>(piece);
    pair_up(graph.start, last);
  }

  bool closed() const { return missing_ == 0; }
  Pieces open(int piece) const { return has(unfinished_, piece) ? links_[piece] & unfinished_ : 0; }

  void drop(int a, int b) {
    links_[a] &= ~only(b);
    links_[b] &= ~only(a);
    unchecked_ |= only(a) | only(b);
  }

  void join(int a, int b) {
    drop(a, b);
    unchecked_ |= (has(tips_, a) ? links_[a] : 0) | (has(tips_, b) ? links_[b] : 0);
    unfinished_ ^= tips_ & (only(a) | only(b));
    tips_ ^= only(a) | only(b);
    --missing_;
    pair_up(mate_[a], mate_[b]);
  }

  // False at a contradiction.
  bool settle(uint64_t& steps) {
    while ((unchecked_ &= unfinished_) != 0) {
      Pieces tight = 0;
      for (const int piece : Each{std::exchange(unchecked_, 0)})
        tight |= Pieces{!several(spare(piece))} << piece;
      for (const int piece : Each{tight}) {
        while (has(unfinished_, piece)) {
          if (spare(piece) == 0) return false;
          join(piece, first_of(links_[piece] & unfinished_));
          steps += kStepsPerJoin;
        }
      }
    }
    return true;
  }

  // A tip with two open links, or else any.
  int tightest_tip() const {
    for (const int piece : Each{tips_}) {
      if (!several(without_first(open(piece)))) return piece;
    }
    return first_of(tips_);
  }

 private:
  // Its open links, less one where it needs two.
  Pieces spare(int piece) const {
    const Pieces links = links_[piece] & unfinished_;
    return links & (links - Pieces{!has(tips_, piece)});
  }

  void pair_up(int a, int b) {
    mate_[a] = static_cast<uint8_t>(b);
    mate_[b] = static_cast<uint8_t>(a);
    if (missing_ > 1) drop(a, b);
  }

  PiecesByPiece links_;  // open, where both pieces are unfinished
  Order mate_{};         // for each end of a stretch, its other end
  Pieces unfinished_;
  Pieces tips_;  // those that need one more link
  Pieces unchecked_;
  int missing_;  // links
};

// Whether some order may have the link from `a` to `b`, besides those of `cycle`.
bool may_extend(Cycle cycle, int a, int b, uint64_t deadline, uint64_t& steps) {
  cycle.join(a, b);
  while (cycle.settle(steps)) {
    if (cycle.closed() || ++steps > deadline) return true;
    const int tip = cycle.tightest_tip();
    const int other = first_of(cycle.open(tip));
    if (may_extend(cycle, tip, other, deadline, steps)) return true;
    cycle.drop(tip, other);
  }
  return false;
}

}  // namespace

bool may_have_rival(const Graph& graph, const Order& path, const PiecesByPiece& before, Pieces changed,
                    uint64_t most_steps, uint64_t& steps) {
  // With a second link at the last piece, the order's end can be turned round.
  const int last = path[graph.size - 1];
  if (several(graph.links[last])) return true;
  Pieces gainers = 0;
  for (const int piece : Each{changed})
    gainers |= (graph.links[piece] & ~before[piece]) != 0 ? only(piece) : 0;
  if (gainers == 0) return false;

  const uint64_t deadline = steps + most_steps;
  steps += graph.size;
  Cycle cycle(graph, last);
  for (const int piece : Each{gainers}) {
    for (const int other : Each{graph.links[piece] & ~before[piece]}) {
      cycle.settle(steps);
      if (!has(cycle.open(piece), other)) continue;
      if (may_extend(cycle, piece, other, deadline, steps)) return true;
      cycle.drop(piece, other);
    }
  }
  return false;
}

}  // namespace levelmill::chain
