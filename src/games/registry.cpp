#include "games/registry.h"

#include "games/cards/bulk.h"
#include "games/cards/cards.h"
#include "games/chain/bulk.h"
#include "games/chain/chain.h"
#include "games/lights/bulk/bulk.h"
#include "games/lights/ordered/ordered.h"

namespace levelmill {

std::span<const Game* const> all_games() {
  static const Game* const games[] = {&lights::ordered::game(), &cards::game(), &chain::game()};
  return games;
}

const Game& read_game(const Field& field) {
  static const std::vector<std::string_view> names = [] {
    std::vector<std::string_view> all;
    for (const Game* game : all_games()) all.push_back(game->name);
    return all;
  }();
  return *all_games()[field.choice(names)];
}

const BulkHooks* bulk_hooks(const Game& game) {
  if (game.name == lights::ordered::game().name) return &lights::bulk_hooks();
  if (game.name == cards::game().name) return &cards::bulk_hooks();
  if (game.name == chain::game().name) return &chain::bulk_hooks();
  return nullptr;
}

}  // namespace levelmill
