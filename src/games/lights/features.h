// The features behind a level's difficulty. docs/lights.md defines them.
#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "base/fixed_log.h"
#include "games/answer.h"
#include "games/lights/frame.h"

namespace levelmill::lights {

inline constexpr size_t kFeatureCount = 6;

Model built_in_model();

// What is counted on a level. None of it depends on which shortest solution was found.
struct Observation {
  int par = 0;
  uint64_t solutions = 1;
  int widest = 1;    // the most bound cells that a press changes
  int wrong = 0;     // cells short of the goal
  int tempting = 0;  // presses with the greedy player's tempting gain
  // Where the greedy player stops, added over its two runs:
  int left = 0;      // wrong cells
  int par_left = 0;  // the par from there
};

// `answer` has a solution.
Observation observe(const Setting& setting, std::span<const uint8_t> cells, const Answer& answer);

inline constexpr int kLogSteps = 16;  // in a doubling

// log2(value) * kLogSteps, and at most 255.
constexpr uint8_t exact_log_byte(uint64_t value) {
  return static_cast<uint8_t>(
      std::min(fixed_log2(std::max<uint64_t>(value, 1)) / (kLogOne / kLogSteps), 255));
}

inline uint8_t log_byte(uint64_t value) {
  static constexpr auto kSmall = [] {
    std::array<uint8_t, 512> table{};
    for (size_t number = 0; number < table.size(); ++number) table[number] = exact_log_byte(number);
    return table;
  }();
  if (value < kSmall.size()) [[likely]]
    return kSmall[value];
  return exact_log_byte(value);
}

// In the order of the model's features.
inline void write_features(const Observation& seen, Features& features) {
  const auto changes = static_cast<uint32_t>(seen.par * seen.widest);
  const auto log_of_mean_plus_one = [](int two_runs) {
    return static_cast<uint8_t>(log_byte(two_runs + 2) - kLogSteps);
  };
  features[0] = log_byte(seen.par);
  features[1] = log_byte(seen.solutions);
  features[2] = static_cast<uint8_t>(100 * (changes - seen.wrong) / std::max(changes, 1U));
  features[3] = log_byte(seen.tempting + 1);
  features[4] = log_of_mean_plus_one(seen.left);
  features[5] = log_of_mean_plus_one(seen.par_left);
}

}  // namespace levelmill::lights
