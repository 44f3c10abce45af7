#include "games/chain/rivals.h"

#include "games/chain/deducer.h"

namespace levelmill::chain {
namespace {

// Whether some order may have the link from `piece` to `other`, besides those of `state`.
bool may_extend(Deducer state, int piece, int other, uint64_t deadline, uint64_t& steps) {
  for (Deduction deduction{Reason::guessed_link, piece, only(other)};;) {
    if (!state.settle(deduction, steps)) return false;
    if (state.finished() || steps > deadline) return true;
    const int head = state.head();
    const int move = first_of(state.open(head));
    if (may_extend(state, head, move, deadline, steps)) return true;
    deduction = {Reason::refuted_link, head, 0, only(move)};
  }
}

}  // namespace

bool may_have_rival(const Graph& graph, const Order& path, const PiecesByPiece& before, Pieces changed,
                    uint64_t most_steps, uint64_t& steps) {
  // With a second link at the last piece, the order's end can be turned round.
  if (several(graph.links[path[graph.size - 1]])) return true;
  Pieces gainers = 0;
  for (const int piece : Each{changed})
    gainers |= (graph.links[piece] & ~before[piece]) != 0 ? only(piece) : 0;
  if (gainers == 0) return false;

  const uint64_t deadline = steps + most_steps;
  steps += graph.size;
  Deducer state(graph, TechniqueSet::all());
  state.settle({}, steps);
  for (const int piece : Each{gainers}) {
    while (const Pieces gained = state.open(piece) & ~before[piece]) {
      if (state.finished()) return false;
      if (may_extend(state, piece, first_of(gained), deadline, steps)) return true;
      state.settle({Reason::refuted_link, piece, 0, only(first_of(gained))}, steps);
    }
  }
  return false;
}

}  // namespace levelmill::chain
