// Solves, rates and names arrays of boards 256 at a time, with the batch kernels.
#pragma once

#include "games/bulk.h"

namespace levelmill::lights {

// Null unless the level has two states, one solved board and few quiet patterns, and the model is basic.
std::unique_ptr<BoardSolver> make_board_solver(const Level& level, std::span<const int8_t> board,
                                               const Model& model);

}  // namespace levelmill::lights
