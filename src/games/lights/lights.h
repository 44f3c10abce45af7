// Lights Out: the game's entry in the table, and a plain view of its levels.
#pragma once

#include <optional>

#include "games/game.h"
#include "games/lights/rules.h"

namespace levelmill::lights {

const Game& game();

// None for a level of another game.
std::optional<Puzzle> puzzle_of(const Level& level);

}  // namespace levelmill::lights
