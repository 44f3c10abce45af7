#include "games/registry.h"

#include "games/cards/cards.h"
#include "games/chain/chain.h"
#include "games/lights/ordered/ordered.h"

namespace levelmill {

std::span<const Game* const> all_games() {
  static const Game* const games[] = {&lights::ordered::game(), &cards::game(), &chain::game()};
  return games;
}

const Game& read_game(const Field& field) {
  std::vector<std::string_view> names;
  for (const Game* game : all_games()) names.push_back(game->name);
  return *all_games()[field.choice(names)];
}

}  // namespace levelmill
