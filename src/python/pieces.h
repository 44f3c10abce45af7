// From stored rows to pieces.
#pragma once

#include "games/game.h"
#include "python/calls.h"

namespace levelmill::python {

// Piece::frame. `keys` are without `game`.
std::string describe_frame(const Game& game, Value keys, const Model& model);

// Adds the labels of the piece's rows, which begin at `first`.
void add_labels(const Rows& rows, size_t first, Piece& piece);

}  // namespace levelmill::python
