// Cards: place a hand on a board for the highest score. docs/cards.md has the rules.
#pragma once

#include "games/game.h"

namespace levelmill::cards {

const Game& game();

}  // namespace levelmill::cards
