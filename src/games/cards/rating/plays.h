// What a competent player gets with no search: by recipes, and by greedy placing. docs/cards.md describes
// both.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "games/cards/dealer.h"
#include "games/cards/identity.h"
#include "games/cards/layout.h"

namespace levelmill::cards {

struct Plays {
  static constexpr int kGreedyPlayers = 8;

  // Of the plays that ended in a legal layout, the recipes first. None is above the perfect score.
  std::vector<int32_t> scores;
  size_t recipes = 0;
  std::vector<Kind> cards;  // by play and free cell

  std::span<const int32_t> by_recipes() const { return std::span(scores).first(recipes); }
  std::span<const int32_t> by_greedy() const { return std::span(scores).subspan(recipes); }
  std::span<const Kind> layout(size_t play) const {
    const size_t cells = cards.size() / scores.size();
    return std::span(cards).subspan(play * cells, cells);
  }
  // Up to so many plays with different layouts, the best first.
  std::vector<size_t> best_distinct(size_t most) const;
};

// It weighs about `most_moves` moves at most, and stops at the first perfect recipe. `pairs` may be null. If
// not, it is a layout of the problem, which is pairs_only(); that saves time and changes no result. With no
// `dice`, nobody plays greedily.
Plays play_without_search(const Identity& identity, int32_t perfect, int64_t most_moves, Dice* dice,
                          Layout* pairs);

}  // namespace levelmill::cards
