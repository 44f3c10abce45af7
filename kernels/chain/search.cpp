#include "kernels/chain/search.h"

#include <algorithm>
#include <cassert>
#include <utility>

namespace levelmill::kernels::chain {
namespace {

constexpr uint64_t kStepsBetweenChecks = 1 << 14;
constexpr uint64_t kGolden = 0x9E3779B97F4A7C15;

bool connected(const Graph& graph, Pieces set) {
  Pieces reached = set & -set;
  for (Pieces open = reached; open != 0 && reached != set;) {
    const Pieces fresh = graph.links[first_of(open)] & set & ~reached;
    reached |= fresh;
    open = without_first(open) | fresh;
  }
  return reached == set;
}

}  // namespace

Graph without_useless_links(Graph graph) {
  if (graph.start == kNoPiece) return graph;
  Pieces ends = only(graph.start);
  for (const int piece : Each{graph.all()}) ends |= several(graph.links[piece]) ? 0 : only(piece);
  if (!several(ends)) return graph;

  // An end uses one link and any other piece two. A piece with no more than that forces them all, and one
  // with so many forced has no use for the rest.
  PiecesByPiece forced{};
  for (Pieces open = graph.all(); open != 0;) {
    const int piece = first_of(open);
    open = without_first(open);
    const auto past_one = [&](Pieces links) { return has(ends, piece) ? links : without_first(links); };
    const Pieces undecided = graph.links[piece] & ~forced[piece];
    if (!several(past_one(graph.links[piece]))) {
      forced[piece] |= undecided;
      for (const int other : Each{undecided}) forced[other] |= only(piece);
      open |= undecided;
    } else if (past_one(forced[piece]) != 0) {
      graph.links[piece] ^= undecided;
      for (const int other : Each{undecided}) graph.links[other] ^= only(piece);
      open |= undecided;
    }
  }
  return graph;
}

void Search::reset(const Graph& graph, int memo_bits) {
  for ([[maybe_unused]] const int piece : Each{graph.all()})
    assert(std::popcount(graph.links[piece]) <= kMaxLinks);
  graph_ = graph;
  memo_.resize(std::max(memo_.size(), size_t{1} << memo_bits));
  memo_shift_ = 64 - memo_bits;
  epoch_ += 1 << 13;
}

Found Search::count(const Query& query) {
  const Pieces all = graph_.all();
  const Degrees degrees(graph_, all);
  const Pieces dead_ends = degrees.under_two() & all;
  if (graph_.reversible() && dead_ends != 0) {
    // Half of the orders start at this dead end, and the others are their reverses.
    begin(query, query.orders / 2 + query.orders % 2);
    take_first(first_of(dead_ends), all ^ only(first_of(dead_ends)), 0, degrees);
    found_.orders = found_.orders > UINT64_MAX / 2 ? UINT64_MAX : 2 * found_.orders;
  } else {
    begin(query, query.orders);
    const Pieces moves = safe_moves(graph_, graph_.first_moves(), all);
    graph_.reverse ? try_each<true>(moves, 0, all, 0, degrees) : try_each<false>(moves, 0, all, 0, degrees);
  }
  return end();
}

Found Search::count_from(int from, int piece, Pieces left, int depth, const Query& query) {
  assert((depth == 0) == (from == kNoPiece));
  begin(query, query.orders);
  if (depth > 0) order_[depth - 1] = static_cast<uint8_t>(from);
  take_first(piece, left, depth, Degrees(graph_, left | only(piece)));
  return end();
}

void Search::begin(const Query& query, uint64_t limit) {
  assert(limit >= 1);
  query_ = &query;
  limit_ = limit;
  next_check_ = std::min(query.steps, kStepsBetweenChecks);
  steps_told_ = 0;
  dice_ = query.seed;
  halted_ = false;
  found_.orders = 0;
  found_.steps = 0;
}

Found Search::end() {
  if (query_->spend) query_->spend(found_.steps - steps_told_);
  found_.complete = !halted_;
  return found_;
}

bool Search::may_go_on() {
  const uint64_t untold = found_.steps - std::exchange(steps_told_, found_.steps);
  halted_ = (query_->spend && !query_->spend(untold)) || found_.steps >= query_->steps;
  next_check_ = std::min(query_->steps, found_.steps + kStepsBetweenChecks);
  return !halted_;
}

void Search::take_first(int piece, Pieces left, int depth, const Degrees& degrees) {
  graph_.reverse ? take<true>(piece, left, depth, degrees) : take<false>(piece, left, depth, degrees);
}

// Takes `piece`, then follows forced moves up to the next choice. `degrees` still counts `piece`.
template <bool kReverse>
void Search::take(int piece, Pieces left, int depth, Degrees degrees) {
  assert(!has(left, piece) && depth + 1 + std::popcount(left) == graph_.size);
  while (left != 0) {
    order_[depth++] = static_cast<uint8_t>(piece);
    if (++found_.steps >= next_check_ && !may_go_on()) return;
    degrees.lower(graph_.links[piece]);
    const Pieces in_reach = graph_.in_reach(piece, left);
    const Pieces barred = kReverse || depth == 1 ? 0 : in_reach & graph_.behind(order_[depth - 2], piece);
    const Pieces moves = heeding_dead_ends(in_reach ^ barred, degrees.under_two() & left);
    if (moves == 0) return;
    if (several(moves)) return choose<kReverse>(piece, moves, barred, left, depth, degrees);
    piece = first_of(moves);
    left ^= moves;
  }
  order_[depth] = static_cast<uint8_t>(piece);
  if (found_.orders++ == 0) found_.first = order_;
  found_.last = order_;
  halted_ = found_.orders >= limit_;
}

template <bool kReverse>
void Search::choose(int at, Pieces moves, Pieces barred, Pieces left, int depth, const Degrees& degrees) {
  assert(several(moves) && (moves & ~left) == 0 && found_.orders < limit_);
  const int place = at + (kReverse || barred == 0 ? 0 : kMaxPieces * (1 + first_of(barred)));
  const uint64_t tag = epoch_ + place;
  Entry& entry = memo_[((left ^ left >> 29) * kGolden + place) * kGolden >> memo_shift_];
  // The first order, and the one that reaches the limit, are walked so that the caller gets them.
  const bool known = entry.left == left && entry.tag == tag;
  if (known && (entry.orders == 0 || (found_.orders != 0 && entry.orders < limit_ - found_.orders))) {
    found_.orders += entry.orders;
    return;
  }
  const uint64_t before = found_.orders;
  if constexpr (!kReverse) moves = heeding_dead_ends(moves, one_sided(graph_, left));
  if (moves != 0 && connected(graph_, left)) {
    try_each<kReverse>(moves, query_->favourites != nullptr ? (*query_->favourites)[at] : 0, left, depth,
                       degrees);
  }
  if (!halted_) entry = {left, tag, found_.orders - before};
}

template <bool kReverse>
void Search::try_each(Pieces moves, Pieces favourites, Pieces left, int depth, const Degrees& degrees) {
  while (moves != 0 && !halted_) {
    const Pieces best = (moves & favourites) != 0 ? moves & favourites : degrees.fewest(moves);
    dice_ = dice_ * kGolden + 1;
    const int turn = static_cast<int>(dice_ >> 58);
    const int piece = (first_of(std::rotr(best, turn)) + turn) % kMaxPieces;
    moves ^= only(piece);
    take<kReverse>(piece, left ^ only(piece), depth, degrees);
  }
}

}  // namespace levelmill::kernels::chain
