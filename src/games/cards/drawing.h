// A card level as terminals and contact sheets show it.
#pragma once

#include "board/scene.h"
#include "games/cards/puzzle.h"

namespace levelmill::cards {

// With a layout, each card's note is its score.
Scene draw_puzzle(const Puzzle& puzzle, const Solution* layout);

}  // namespace levelmill::cards
