// The rules written plainly. It shares no code with the solver, but for walk.h on a level with no free cell.
#pragma once

#include <vector>

#include "games/cards/puzzle.h"
#include "games/game.h"

namespace levelmill::cards {

// Each cell's score; 0 where it is empty.
std::vector<int64_t> card_scores(const Puzzle& puzzle, const Solution& layout);

Replay replay(const Puzzle& puzzle, const Solution& layout);

}  // namespace levelmill::cards
