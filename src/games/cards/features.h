// The rating: medals from the scores of random legal layouts, and features from players who swap cards
// uphill.
#pragma once

#include "games/answer.h"
#include "games/cards/identity.h"

namespace levelmill::cards {

Model built_in_model();

// `perfect` is the best score known, and `solutions` how many layouts are known to reach it.
Rating rate(const Identity& identity, int32_t perfect, const Count& solutions);

}  // namespace levelmill::cards
