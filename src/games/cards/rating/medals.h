// The scores for `pass` and `good`. Each is the score of a legal layout that was seen, or the perfect one.
#pragma once

#include <span>
#include <vector>

#include "games/answer.h"
#include "games/cards/rating/plays.h"

namespace levelmill::cards {

// What the best 13% and 5% of `samples` reach. There are some, and none is above `perfect`.
Medals medals_by_shares(std::vector<int32_t> samples, int32_t perfect);

// `dealt` are the scores of some random legal layouts, at least one. `seen` are those of any other legal
// ones.
Medals medals_by_play(const Plays& plays, std::vector<int32_t> dealt, std::span<const int32_t> seen,
                      int32_t perfect);

}  // namespace levelmill::cards
