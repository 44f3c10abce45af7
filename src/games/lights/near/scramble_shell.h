// The boards at one distance from a picture, by branch and bound over scrambles: quick where par is low.
#pragma once

#include "games/lights/near/near_judge.h"

namespace levelmill::lights {

// Lists the family's boards that a scramble with a length in `presses` makes, and that differ from `picture`
// in just `distance` bound cells. A board may come more than once, and its free cells mean nothing. Says
// whether the list is whole.
bool list_scrambles(const Family& family, std::span<const uint8_t> picture, int distance, Range presses,
                    BoardList& out);

}  // namespace levelmill::lights
