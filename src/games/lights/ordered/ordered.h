#pragma once

#include "games/game.h"

namespace levelmill::lights::ordered {

// lights::game(), with the keys `lit_only` and `monsters_move`. Levels and sets that use neither pass through
// to it.
const Game& game();

}  // namespace levelmill::lights::ordered
