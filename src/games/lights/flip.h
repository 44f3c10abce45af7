// Game IDs for Flip, of Simon Tatham's puzzles: WIDTHxHEIGHT:matrix,grid.
// Row i of the matrix marks the cells that pressing cell i changes.
#pragma once

#include "games/game.h"

namespace levelmill::lights {

// The functions of a GameFormat.
std::string_view flip_obstacle(const Level& level);
std::string flip_game_id(const Level& level);
Value read_flip_game_id(const Field& line);

}  // namespace levelmill::lights
