// The filters `teaches` and `allows`, for the levels of one game.
#pragma once

#include <span>
#include <vector>

#include "curate/filter.h"
#include "games/lesson.h"
#include "levels/record.h"

namespace levelmill {

class Lessons {
 public:
  // Of `filters`, those that name techniques.
  Lessons(const Game& game, std::span<const Filter> filters);

  // Whether a level whose explanation uses these may pass. Any may, where they are not known.
  bool may_admit(TechniqueSet used) const;
  // It explains the level, where that is needed.
  bool admits(const Record& record) const;

 private:
  std::vector<Lesson> lessons_;
  bool possible_ = true;  // false where the game lacks what a filter asks for
};

}  // namespace levelmill
