// A quick way to see whether a repaint has spoilt a level with one order. No stored count rests on it.
#pragma once

#include "games/chain/layout.h"

namespace levelmill::chain {

// For graphs with a start, jumps and reversing. `path` clears `graph`, and no other order did so without the
// links that the pieces of `changed` have gained since `before`. Says whether another may now: true where it
// finds one, or takes over `most_steps`. Adds its work to `steps`.
bool may_have_rival(const Graph& graph, const Order& path, const PiecesByPiece& before, Pieces changed,
                    uint64_t most_steps, uint64_t& steps);

}  // namespace levelmill::chain
