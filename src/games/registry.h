// The table of games.
#pragma once

#include <span>

#include "games/game.h"

namespace levelmill {

std::span<const Game* const> all_games();

// The game that a `game` key names.
const Game& read_game(const Field& field);

// Null where the game has none.
struct BulkHooks;
const BulkHooks* bulk_hooks(const Game& game);

}  // namespace levelmill
