// Calibrating: from packs and playtest files to a fitted model for each game that was played.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "levels/models.h"
#include "rating/fit.h"

namespace levelmill {

struct GameCalibration {
  const Game* game;
  Model old_model;
  Playtest playtest;
  std::vector<std::string> players;  // their names
  Fit fit;
  std::optional<Validation> validation;  // none where there are fewer levels than folds
  std::vector<std::string> warnings;
};

struct Calibration {
  std::vector<GameCalibration> games;  // at least one
  uint64_t repeated = 0;               // rows that only repeat an attempt, or an earlier state of one
  uint64_t unmatched = 0;              // attempts at levels that no pack has
  std::string digest;                  // of the trials and the old models, as hex
};

// The old models are those of `old` where it is given, else those that the packs record.
// Throws InputError where no attempt is at a level of the packs.
Calibration calibrate(std::span<const std::string> packs, std::span<const std::string> playtests,
                      const std::optional<Models>& old);

}  // namespace levelmill
