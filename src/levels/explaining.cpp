#include "levels/explaining.h"

namespace levelmill {

std::optional<Explanation> explain_record(Record& record) {
  const Answer& answer = record.answer;
  if (record.game->techniques.empty() || (!answer.solution && answer.solvable != false)) return std::nullopt;
  Explanation explanation = record.level->explain(answer, TechniqueSet::all());
  record.techniques = explanation.techniques();
  return explanation;
}

Value print_steps(const Game& game, const Explanation& explanation) {
  Value::List steps;
  for (const Explanation::Step& step : explanation.steps) {
    Value keys = Value::Table{{"technique", game.techniques[static_cast<size_t>(step.technique)]},
                              {"text", step.text}};
    if (const auto* marks = step.marks.as<Value::Table>()) {
      for (const auto& [key, value] : *marks) keys.set(key, value);
    }
    steps.push_back(std::move(keys));
  }
  return steps;
}

}  // namespace levelmill
