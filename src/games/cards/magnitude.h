// How large scores can be. Levels are refused when they are read unless every sum of points fits 32 bits.
#pragma once

#include <functional>
#include <string>

#include "games/cards/problem.h"

namespace levelmill::cards {

// The most that a count can be.
using MostCounted = std::function<int(const Query&)>;

// No card with these rules scores outside it before its terrain acts, its `unhappy` term aside.
Range range_before_terrain(const Scoring& scoring, const MostCounted& most);

// Problem::magnitude, from the rest of the problem.
int64_t magnitude_of(const Problem& problem);

// Why the level's magnitude is too large, as a message. Empty where it is not.
std::string magnitude_fault(const Puzzle& puzzle);
// The same for all the levels that these rules allow on this board or a part of it.
std::string magnitude_fault(const Rules& rules, const Board& board);

// No layout of any of those levels scores outside it.
Range any_score_range(const Rules& rules, const Board& board);

}  // namespace levelmill::cards
