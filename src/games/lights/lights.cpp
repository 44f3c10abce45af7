#include "games/lights/lights.h"

#include "games/lights/features.h"
#include "games/lights/generator/generator.h"
#include "games/lights/level.h"
#include "games/lights/solver/solver.h"

namespace levelmill::lights {

const Game& game() {
  static constexpr std::string_view kLevelKeys[] = {"board",  "grid",   "wrap", "toggle",  "centre",
                                                    "states", "locked", "goal", "monsters"};
  static constexpr std::string_view kSetKeys[] = {"scramble"};
  static const Game lights{.name = "lights",
                           .id_letter = 'L',
                           .objective = Objective::lowest,
                           .score_key = "par",
                           .bound_key = "par_at_least",
                           .solution_noun = "shortest solution",
                           .has_medals = false,
                           .has_histogram = false,
                           .default_seconds = 60,
                           .level_keys = kLevelKeys,
                           .set_keys = kSetKeys,
                           .methods = kMethodNames,
                           .model = built_in_model(),
                           .read = LightsLevel::read,
                           .generator = make_generator};
  return lights;
}

std::optional<Puzzle> puzzle_of(const Level& level) {
  const auto* lights = dynamic_cast<const LightsLevel*>(&level);
  return lights == nullptr ? std::nullopt : std::optional(lights->puzzle());
}

}  // namespace levelmill::lights
