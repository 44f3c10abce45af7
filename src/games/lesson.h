// What a set, or a chapter of a campaign, asks of a level's techniques.
#pragma once

#include <optional>

#include "games/game.h"

namespace levelmill {

struct Lesson {
  std::optional<Technique> teaches;
  TechniqueSet allows = TechniqueSet::all();
  Technique guess{};  // the game's

  bool asks() const { return teaches || allows != TechniqueSet::all(); }

  // The part of admits() that needs no second explanation.
  bool may_admit(TechniqueSet used) const;
  // `used` is the level's Rating::techniques. A level needs a technique where its explanation uses that one
  // and no guess, and the explainer must guess without it. So it needs the guess where it uses one.
  bool admits(const Level& level, const Answer& answer, TechniqueSet used) const;
};

// From the keys `teaches` (a name) and `allows` (a name or a list of them), where `table` has them.
Lesson read_lesson(const Field& table, const Game& game);

// Their names, easiest first.
Value print_techniques(const Game& game, TechniqueSet techniques);

}  // namespace levelmill
