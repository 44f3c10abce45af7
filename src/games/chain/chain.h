// Chain Reaction: take every piece, each in line with the one before and of its shape or colour.
#pragma once

#include "games/game.h"

namespace levelmill::chain {

const Game& game();

}  // namespace levelmill::chain
