#include "curate/lessons.h"

#include <algorithm>

#include "base/text.h"

namespace levelmill {

Lessons::Lessons(const Game& game, std::span<const Filter> filters) {
  for (const Filter& filter : filters) {
    if (filter.techniques.empty()) continue;
    Lesson lesson{.allows = {}, .guess = static_cast<Technique>(game.techniques.size() - 1)};
    for (size_t index = 0; index < game.techniques.size(); ++index) {
      const auto names_it = [&](const std::string& name) { return same_name(name, game.techniques[index]); };
      if (std::ranges::none_of(filter.techniques, names_it)) continue;
      lesson.allows.add(static_cast<Technique>(index));
      if (same_name(filter.name, "teaches")) lesson.teaches = static_cast<Technique>(index);
    }
    possible_ = possible_ && !lesson.allows.empty();
    if (lesson.teaches) lesson.allows = TechniqueSet::all();
    lessons_.push_back(lesson);
  }
}

bool Lessons::may_admit(TechniqueSet used) const {
  const auto may = [&](const Lesson& lesson) { return lesson.may_admit(used); };
  return possible_ && (used.empty() || std::ranges::all_of(lessons_, may));
}

bool Lessons::admits(const Record& record) const {
  if (!possible_) return false;
  const TechniqueSet used = record.techniques.empty()
                                ? record.level->explain(record.answer, TechniqueSet::all()).techniques()
                                : record.techniques;
  return may_admit(used) && std::ranges::all_of(lessons_, [&](const Lesson& lesson) {
           return lesson.admits(*record.level, record.answer, used);
         });
}

}  // namespace levelmill
