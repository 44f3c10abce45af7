#include "games/lights/explain/explain.h"

#include "games/lights/explain/parity.h"
#include "games/lights/explain/reasoned_features.h"
#include "games/lights/explain/wording.h"

namespace levelmill::lights {
namespace {

// Aimed at the commonest state, where the goal leaves a choice.
explainer::PosedLevel posed(const Setting& setting, std::span<const uint8_t> cells) {
  return {setting, setting.poses().narrowed(setting.bound_cells(cells)), cells};
}

}  // namespace

Explanation explain_board(const Setting& setting, std::span<const uint8_t> cells, const Answer& answer,
                          TechniqueSet allowed) {
  if (answer.solution)
    return {word_steps(setting, cells, reason_about(posed(setting, cells), answer, {allowed, true}))};
  if (const std::optional<Digits> weights = explainer::find_parity(setting, cells))
    return {{explainer::word_parity(setting, cells, *weights)}};
  return {};
}

TechniqueSet techniques_of(const Setting& setting, std::span<const uint8_t> cells, const Answer& answer,
                           TechniqueSet allowed) {
  return reason_about(posed(setting, cells), answer, {allowed}).used;
}

void rate_reasoning(const Setting& setting, std::span<const uint8_t> cells, const Answer& answer,
                    Rating& rating) {
  const explainer::PosedLevel level = posed(setting, cells);
  const explainer::Reasoning reasoning = reason_about(level, answer, {TechniqueSet::all()});
  write_reasoning(
      reasoning, play_hastily(level, {}, static_cast<int>(answer.solution->size()), reasoning.times), rating);
}

}  // namespace levelmill::lights
