#include "games/cards/cards.h"

#include "games/cards/generator.h"
#include "games/cards/level.h"
#include "games/cards/rating/features.h"
#include "games/cards/solver/solver.h"

namespace levelmill::cards {

const Game& game() {
  static constexpr std::string_view kLevelKeys[] = {"rules", "hand",    "board",    "grid",
                                                    "wrap",  "terrain", "optional", "budget"};
  static constexpr std::string_view kNewerLevelKeys[] = {"terrain", "optional", "budget"};
  static constexpr std::string_view kSetKeys[] = {"fixed", "holes"};
  static const Game cards{
      .name = "cards",
      .id_letter = 'C',
      .objective = Objective::highest,
      .score_key = "perfect",
      .bound_key = "perfect_at_most",
      .solution_noun = "perfect layout",
      .has_medals = true,
      .has_histogram = true,
      .default_seconds = 60,
      .level_keys = kLevelKeys,
      .set_keys = kSetKeys,
      .methods = kMethodNames,
      .models = built_in_models(),
      .model = built_in_models().back(),
      .read = [](const Field& level) -> std::unique_ptr<Level> {
        return std::make_unique<CardLevel>(read_puzzle(level));
      },
      .generator = make_generator,
      .has_list = true,
      .rules_key = "rules",
      .newer_level_keys = kNewerLevelKeys,
  };
  return cards;
}

}  // namespace levelmill::cards
