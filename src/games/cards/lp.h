// A card level as an integer program whose optimum is its perfect score. docs/proofs.md gives the
// formulation.
#pragma once

#include "games/cards/puzzle.h"
#include "games/integer_program.h"

namespace levelmill::cards {

// Throws InputError, without a place, where it would be too large.
lp::Program integer_program(const Puzzle& puzzle);

}  // namespace levelmill::cards
