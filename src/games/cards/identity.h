// A level's canonical pose and its id. Ids are fixed for good: docs/cards.md defines them.
#pragma once

#include "base/digest.h"
#include "games/cards/problem.h"

namespace levelmill::cards {

// Levels with one id have the same problem here, but for the seats' points and the order of each seat's
// neighbours.
struct Identity {
  Digest id;
  Problem problem;
};

Identity identify(const Puzzle& puzzle);

}  // namespace levelmill::cards
