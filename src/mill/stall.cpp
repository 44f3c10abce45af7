#include "mill/stall.h"

#include <algorithm>

namespace levelmill {

bool StallDetector::stalls_with(const Yield& block) {
  const bool silent = is_silent(block);
  const bool trickle = is_trickle(block);
  return silent || trickle;
}

bool StallDetector::is_silent(const Yield& block) {
  now_ += block.weight;
  kept_ += block.kept;
  if (block.kept > 0) last_kept_at_ = now_;
  const uint64_t usual_gap = last_kept_at_ / std::max<uint64_t>(kept_, 1);
  return now_ - last_kept_at_ >= std::max(patience_, kUsualGaps * usual_gap);
}

bool StallDetector::is_trickle(const Yield& block) {
  in_window_.weight += block.weight;
  in_window_.kept += block.kept;
  in_window_.wasted += block.wasted;
  if (in_window_.weight < window_) return false;
  const bool slow =
      in_window_.kept * kSlowRatio < in_window_.wasted && in_window_.kept * kWindowsToFinish < block.missing;
  slow_for_ = slow ? slow_for_ + in_window_.weight : 0;
  in_window_ = {.weight = 0};
  return slow_for_ >= kSlowPatiences * patience_;
}

}  // namespace levelmill
