#include "games/lights/lights.h"

#include "games/lights/analysis/analysis.h"
#include "games/lights/explain/reasoned_features.h"
#include "games/lights/features.h"
#include "games/lights/flip.h"
#include "games/lights/generator/generator.h"
#include "games/lights/level.h"
#include "games/lights/solver/solver.h"

namespace levelmill::lights {
namespace {

// The facts do not depend on the cells' states.
Value analysis_subject(const Level& level) {
  const Puzzle puzzle = *puzzle_of(level);
  return print_level(puzzle.rules, Digits(puzzle.cells.size()), puzzle.monsters);
}

Value analysis_facts(const Level& level) {
  Value facts;
  print_analysis(Analysis(level), facts);
  return facts;
}

std::string analysis_report(const Level& level, Colour colour) {
  return analysis_text(Analysis(level), colour);
}

}  // namespace

const Game& game() {
  static constexpr std::string_view kLevelKeys[] = {"board",  "grid",   "wrap", "toggle",   "centre",
                                                    "states", "locked", "goal", "monsters", "wiring"};
  static constexpr std::string_view kNewerLevelKeys[] = {"wiring"};
  static constexpr std::string_view kSetKeys[] = {"scramble", "wires", "tidy", "lit", "near"};
  static constexpr AnalysisHooks kAnalysis{analysis_subject, analysis_facts, analysis_report};
  static constexpr GameFormat kFormats[] = {
      {"flip", "two-state Lights Out on a full rectangle, with the goal \"off\"", flip_obstacle, flip_game_id,
       read_flip_game_id}};
  static const Model kModels[] = {built_in_model(), explainer::reasoning_model()};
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
                           .models = kModels,
                           .model = kModels[0],
                           .read = LightsLevel::read,
                           .generator = make_generator,
                           .analysis = &kAnalysis,
                           .formats = kFormats,
                           .newer_level_keys = kNewerLevelKeys,
                           .techniques = explainer::kTechniqueNames};
  return lights;
}

std::optional<Puzzle> puzzle_of(const Level& level) {
  const auto* lights = dynamic_cast<const LightsLevel*>(&level);
  return lights == nullptr ? std::nullopt : std::optional(lights->puzzle());
}

}  // namespace levelmill::lights
