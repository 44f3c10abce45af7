#include "games/lesson.h"

#include <fmt/format.h>

namespace levelmill {

bool Lesson::may_admit(TechniqueSet used) const {
  return used.within(allows) && (!teaches || (used.has(*teaches) && used.has(guess) == (teaches == guess)));
}

bool Lesson::admits(const Level& level, const Answer& answer, TechniqueSet used) const {
  if (!may_admit(used)) return false;
  return !teaches || teaches == guess ||
         level.explain(answer, TechniqueSet::all().without(*teaches)).techniques().has(guess);
}

Lesson read_lesson(const Field& table, const Game& game) {
  Lesson lesson;
  const auto read = [&](const Field& name) {
    if (game.techniques.empty()) name.fail(fmt::format("{} has no techniques", game.name));
    lesson.guess = static_cast<Technique>(game.techniques.size() - 1);
    return static_cast<Technique>(name.choice(game.techniques));
  };
  if (const Field teaches = table["teaches"]) lesson.teaches = read(teaches);
  if (const Field allows = table["allows"]) {
    lesson.allows = {};
    for (const Field& name : allows.one_or_many()) lesson.allows.add(read(name));
    if (lesson.allows.empty()) allows.fail("name at least one technique");
    if (lesson.teaches && !lesson.allows.has(*lesson.teaches))
      allows.fail("it lacks the technique that `teaches` names; add that one");
  }
  return lesson;
}

Value print_techniques(const Game& game, TechniqueSet techniques) {
  Value::List names;
  for (size_t index = 0; index < game.techniques.size(); ++index) {
    if (techniques.has(static_cast<Technique>(index))) names.emplace_back(game.techniques[index]);
  }
  return names;
}

}  // namespace levelmill
