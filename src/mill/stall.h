// Tells when sampling has stopped paying. A stall proves nothing: it only makes the scheduler try something
// else. Time is the sum of the blocks' weights, so every machine stalls at the same block.
//
// Silence: nothing new for the whole patience, and for kUsualGaps times the usual gap between new levels.
//
//     new levels   x   x    x   x
//     time       0----------------|------------------------------------|
//                 usual gap = 16/4  max(patience, kUsualGaps * 4)    stall
//
// Trickle: new levels still come, but for kSlowPatiences in a row every window is slow. A window is slow
// where it wastes over kSlowRatio levels for each that it keeps, and kWindowsToFinish like it would not fill
// the set.
//
//     windows    | slow |  ok  | slow | slow | slow | slow |      with a patience of one window
//     in a row          1      0      1      2      3    stall
#pragma once

#include <cstdint>

namespace levelmill {

// What one block brought.
struct Yield {
  uint64_t weight = 1;
  uint64_t kept = 0;
  uint64_t wasted = 0;   // repeats, and levels of a full stratum
  uint64_t missing = 0;  // how many the set still needs after it
};

// Plain data, so that a checkpoint can hold it.
class StallDetector {
 public:
  static constexpr uint64_t kUsualGaps = 12;  // a steady random supply is so silent once in e^12 gaps
  static constexpr uint64_t kSlowRatio = 1000;
  static constexpr uint64_t kSlowPatiences = 4;
  static constexpr uint64_t kWindowsToFinish = 20;

  StallDetector() = default;
  StallDetector(uint64_t window, uint64_t patience) : window_(window), patience_(patience) {}

  // Takes the next block, and says whether sampling has stalled.
  bool stalls_with(const Yield& block);

 private:
  bool is_silent(const Yield& block);
  bool is_trickle(const Yield& block);

  uint64_t window_ = 1;  // it ends with the first block that brings it to this weight
  uint64_t patience_ = 1;

  uint64_t now_ = 0;
  uint64_t kept_ = 0;
  uint64_t last_kept_at_ = 0;

  Yield in_window_{.weight = 0};
  uint64_t slow_for_ = 0;  // the weight of the slow windows in a row
};

}  // namespace levelmill
