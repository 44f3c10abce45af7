// A level's canonical pose and its id. Ids are fixed for good: docs/cards.md defines them.
#pragma once

#include "base/digest.h"
#include "games/cards/problem.h"

namespace levelmill::cards {

// Levels with one id have the same cells, kinds and grounds here, and give each layout the same score.
// Points, shapes, and the order of areas, of rules and of each cell's neighbours may differ.
struct Identity {
  Digest id;
  Problem problem;
};

Identity identify(const Puzzle& puzzle);

}  // namespace levelmill::cards
