// Fitting a Model to playtests: logistic regression with a skill for each player.
//
// A player fails a level with the chance 1 / (1 + exp(skill - bias - sum of weight * value)). Skills are
// spread about 0, so a difficulty is that of a typical player. Weights are drawn toward those of the old
// model, which therefore stand wherever the data say little.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "rating/model.h"

namespace levelmill {

struct Trial {
  uint32_t player = 0;  // from 0 to Playtest::players - 1
  uint32_t level = 0;   // in Playtest::levels
  bool failed = false;
};

struct Playtest {
  std::vector<Features> levels;  // each has a trial
  size_t players = 0;
  std::vector<Trial> trials;  // at least one
};

struct Fit {
  Model model;
  std::vector<double> errors;  // each weight's standard error; infinite where all the levels have one value
  std::vector<double> skills;  // by player, in the units of the bias
};

Fit fit_model(const Playtest& playtest, const Model& old, std::string name);

// How well each model ranks the levels as the players found them, their skills allowed for.
struct Validation {
  double old_correlation = 0;
  double new_correlation = 0;  // each level rated by a fit that saw none of its trials
};

inline constexpr size_t kFolds = 5;

// Needs two levels or more.
Validation cross_validate(const Playtest& playtest, const Model& old);

}  // namespace levelmill
