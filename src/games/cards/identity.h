// A level's canonical pose and its id. Ids are fixed for good: docs/cards.md defines them.
#pragma once

#include "base/digest.h"
#include "games/cards/problem.h"

namespace levelmill::cards {

// Where a cell lies in the canonical pose.
struct Site {
  Point point;    // from cell 0. Along an axis that wraps, from 0 to under the period
  int edges = 0;  // among its sides
};

// Levels with one id have the same cells, kinds and grounds here, and give each layout the same score.
// Points, shapes, and the order of areas, of rules and of each cell's neighbours may differ.
struct Identity {
  Digest id;
  Problem problem;
  std::vector<Site> sites;  // by cell of the problem; the same for levels with one id
};

Identity identify(const Puzzle& puzzle);

}  // namespace levelmill::cards
