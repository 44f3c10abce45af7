// Solves a level as a person does. docs/lights-techniques.md describes the techniques.
#pragma once

#include "games/lights/explain/judge.h"
#include "games/lights/explain/posed_level.h"
#include "games/lights/explain/techniques.h"

namespace levelmill::lights::explainer {

// One step, in the board's own cells.
struct Deduction {
  Technique technique{};
  Solution presses;
  std::vector<Solution> false_leads;  // what a technique proposed first, and would have passed par
  std::optional<size_t> order;        // of a chase, on a board that does not wrap: one of ReadingOrders
  bool is_rest = false;               // a guess of all that is left, since the work ran out
};

struct Reasoning {
  TechniqueSet used;
  int guesses = 0;  // a guess of all the rest counts once for each press
  int false_leads = 0;
  int aim = 0;                   // for Goal::same: the state in which the cells end
  std::vector<Deduction> steps;  // only where they were asked for
  // By position: how often it pressed there, modulo the states. Empty where it guessed all the rest.
  Digits times;
};

struct Task {
  TechniqueSet allowed;
  bool wants_steps = false;
};

// With `lit_only`, `lit` holds the cells' states; otherwise it is empty. For Goal::same, each
// commoner state than the level's aim counts as a false lead.
Reasoning reason(const PosedLevel& level, std::span<const uint8_t> lit, int par, Judge& judge, Task task);

// For a level that no judge can take: follows each technique's first proposal. Where that does not solve the
// level in as few presses as `solution`, all of `solution` is one guess.
Reasoning reason_unjudged(const PosedLevel& level, std::span<const uint8_t> lit, const Solution& solution,
                          Task task);

// Where order does not matter. `answer` has a solution.
Reasoning reason_about(const PosedLevel& level, const Answer& answer, Task task);

}  // namespace levelmill::lights::explainer
