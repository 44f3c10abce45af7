#pragma once

#include <string>
#include <vector>

#include "games/cards/puzzle.h"

namespace levelmill::cards {

// The aim, the hand, and the rules of the cards and terrains that occur, a paragraph each.
std::vector<std::string> puzzle_in_words(const Puzzle& puzzle);

}  // namespace levelmill::cards
