// Without jumps, a piece that a link passes over is taken before both of the link's pieces. This works out
// which way each stretch of chosen links can be walked, and which stretches can be joined.
#pragma once

#include "games/chain/layout.h"

namespace levelmill::chain {

// The pieces that a move from `a` to `b` passes over. They are in line.
inline Pieces between(const Graph& graph, int a, int b) {
  const Pieces line = has(graph.row[a], b) ? graph.row[a] : graph.column[a];
  return line & ((only(a) - 1) ^ (only(b) - 1)) & ~only(b);
}

// A stretch is named by either of its ends. A piece in none that was added is a stretch by itself.
class Blockers {
 public:
  // `first` is the start, or kNoPiece. `ends` are known to be first or last.
  Blockers(const Graph& graph, int first, Pieces ends) : graph_(graph), first_(first), ends_(ends) {}

  // `chosen(piece)` gives a piece's chosen links.
  template <class Chosen>
  void add_stretch(int from, Chosen chosen) {
    Pieces members = only(from);
    Pieces passed = 0;
    bool forwards = true;
    bool backwards = true;
    int to = from;
    while (const Pieces ahead = chosen(to) & ~members) {
      const Pieces over = between(graph_, to, first_of(ahead));
      forwards &= (ahead & passed) == 0;
      backwards &= (over & members) == 0;
      passed |= over;
      members |= ahead;
      to = first_of(ahead);
    }
    stretch_[from] = {members, passed & ~members, to, backwards};
    stretch_[to] = {members, passed & ~members, from, forwards};
    added_ |= only(from) | only(to);
    if (first_ != kNoPiece && (members & ends_) != 0 && !has(members, first_)) last_ = members;
  }

  // The stretch that is known to come last, or none.
  Pieces last() const { return last_; }
  // The pieces whose links the answers about a stretch rest on.
  Pieces grounds(int end) const { return stretch(end).members | last_; }

  bool can_walk(int end) const {
    const Stretch own = stretch(end);
    if (own.far == end) return true;
    return (own.needs & last_) == 0 &&
           ((can_leave_by(end) && can_enter_by(own.far)) || (can_leave_by(own.far) && can_enter_by(end)));
  }
  // `a` and `b` are linked ends of two stretches.
  bool can_join(int a, int b) const {
    const Pieces over = between(graph_, a, b);
    return (over & last_) == 0 && (can_move(a, b, over) || can_move(b, a, over));
  }

 private:
  struct Stretch {
    Pieces members;
    Pieces needs;  // the other pieces that its links pass over
    int far;       // its other end
    bool towards;  // whether, walked from there, it passes over none of its own pieces that remain
  };

  Stretch stretch(int end) const {
    return has(added_, end) ? stretch_[end] : Stretch{only(end), 0, end, true};
  }

  // A stretch that is entered at one of ends_ begins the order.
  bool can_leave_by(int end) const {
    const Stretch own = stretch(end);
    return own.towards &&
           (!has(ends_, own.far) || (own.needs == 0 && (first_ == kNoPiece || first_ == own.far)));
  }
  bool can_enter_by(int end) const {
    const int far = stretch(end).far;
    return stretch(far).towards && far != first_;
  }

  bool can_move(int from, int to, Pieces over) const {
    const Stretch earlier = stretch(from);
    const Stretch later = stretch(to);
    return can_leave_by(from) && can_enter_by(to) && ((earlier.needs | over) & later.members) == 0 &&
           (!has(ends_, earlier.far) || ((over | later.needs) & ~earlier.members) == 0);
  }

  const Graph& graph_;
  int first_;
  Pieces ends_;
  Pieces added_ = 0;
  Pieces last_ = 0;
  std::array<Stretch, kMaxPieces> stretch_;  // at added_
};

}  // namespace levelmill::chain
