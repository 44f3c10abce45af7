// The rating: features from simulated players, and the medals. docs/cards.md defines them.
#pragma once

#include "games/cards/identity.h"
#include "games/game.h"

namespace levelmill::cards {

// Oldest first.
std::span<const Model> built_in_models();

// The best score known, and how many layouts are known to reach it.
struct Best {
  int32_t score = 0;
  bool proven = false;
  Count layouts;
};

Rating rate(const Identity& identity, const Best& best, RatingDepth depth);

// Whether the feature `no_recipe` would be 0. That is much quicker to tell than a whole rating.
bool has_perfect_recipe(const Identity& identity, int32_t perfect);
// The most that a model can give such a level.
uint8_t hardest_by_recipe(const Model& model);

}  // namespace levelmill::cards
