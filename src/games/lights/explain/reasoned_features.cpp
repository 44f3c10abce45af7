#include "games/lights/explain/reasoned_features.h"

#include "games/lights/features.h"

namespace levelmill::lights::explainer {
namespace {

// By technique. Those that a player learns together share a grade.
constexpr uint8_t kGrades[] = {0, 0, 0, 1, 2, 2, 3, 3, 4, 4, 5};
static_assert(std::size(kGrades) == std::size(kTechniqueNames));

// log2(1 + value / 256) * kLogSteps.
uint8_t log_of_mean(int value) {
  return static_cast<uint8_t>(std::min(fixed_log2(256 + value) / (kLogOne / kLogSteps) - 8 * kLogSteps, 255));
}

}  // namespace

// Fitted by bench/lights/fit.cpp. Packs hold its ratings: a new fit is a new model.
Model reasoning_model() {
  constexpr double kLogStep = 1.0 / kLogSteps;
  return {"lights-2",
          -2.83,
          {{"log_par", kLogStep, 0.08},
           {"log_solutions", kLogStep, -0.2},
           {"cancelled", 0.01, -0.55},
           {"log_tempting", kLogStep, -0.01},
           {"log_greedy_left", kLogStep, -0.09},
           {"log_greedy_par", kLogStep, 0.3},
           {"hardest_technique", 1, 0.27},
           {"log_guesses", kLogStep, 0},
           {"log_false_leads", kLogStep, 0.1},
           {"hasty_lost", 0.01, 1.16},
           {"log_hasty_left", kLogStep, 0.02},
           {"log_hasty_astray", kLogStep, 0.33}}};
}

void write_reasoning(const Reasoning& reasoning, const HastyPlays& plays, Rating& rating) {
  uint8_t grade = 0;
  for (size_t technique = 0; technique < std::size(kGrades); ++technique) {
    if (reasoning.used.has(static_cast<Technique>(technique))) grade = kGrades[technique];
  }
  const uint8_t features[] = {grade,
                              log_byte(reasoning.guesses + 1),
                              log_byte(reasoning.false_leads + 1),
                              static_cast<uint8_t>(100 * plays.lost / 256),
                              log_of_mean(plays.left),
                              log_of_mean(plays.astray)};
  std::ranges::copy(features, rating.features.begin() + kFeatureCount);
  rating.techniques = reasoning.used;
}

}  // namespace levelmill::lights::explainer
