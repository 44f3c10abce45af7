// Picks the threshold of each pass. Work grows by a steady factor for each point that it is lowered, so the
// passes that fail can be kept to a fraction of the last one. No proof rests on the choice.
#pragma once

#include <algorithm>
#include <optional>

#include "base/fixed_log.h"
#include "games/cards/solver/units.h"

namespace levelmill::cards {

class Descent {
 public:
  explicit Descent(Points stride) : stride_(stride.count) {}

  // From `at_most` down to `lowest`, at which a pass ends the proof. That is `settled` where it comes from a
  // layout that a longer search could not beat.
  Points next(Points at_most, Points lowest, bool settled) const {
    // The known score is often the perfect one, and then any pass above it is wasted.
    const int64_t strides = known_growth_ ? (settled ? 5 : 3) : 1;
    const Points failed = at_most + Points{1};
    const bool near = failed - lowest <= Points{std::min(strides * stride_, longest_)};
    return near ? lowest : failed - Points{std::min(stride_, longest_)};
  }

  // A guess at the work of a pass so far under the last one; 0 before there is any ground for one.
  uint64_t expected_work(Points lower_by) const {
    constexpr int64_t kMostDoublings = 20;
    if (!known_growth_) return 0;
    return last_work_ << std::min(kMostDoublings, lower_by.count * growth_ / lowered_by_ / kLogOne);
  }

  // A pass so far under the last one was too large.
  void keep_under(Points lowered_by) { longest_ = lowered_by.count / 2; }

  // The relaxation has changed, so the passes so far say nothing of the next.
  void forget() {
    last_work_ = 0;
    known_growth_ = false;
  }

  void failed_after(Points lowered_by, uint64_t work) {
    constexpr int64_t kWantedGrowth = 5 * kLogOne / 2;
    constexpr int64_t kLongestStride = int64_t{1} << 32;
    lowered_by_ = lowered_by.count;
    growth_ = std::max(1, fixed_log2(work + 1) - fixed_log2(last_work_ + 1));
    known_growth_ = last_work_ > 0;
    if (known_growth_)
      stride_ =
          std::clamp<int64_t>(stride_ * kWantedGrowth / growth_, 1, std::min(2 * stride_, kLongestStride));
    last_work_ = work + 1;
  }

 private:
  int64_t stride_;
  int64_t longest_ = INT64_MAX;
  uint64_t last_work_ = 0;
  int64_t lowered_by_ = 1;
  int64_t growth_ = 0;  // log2 of the last pass's work over that of the one before, times kLogOne
  bool known_growth_ = false;
};

}  // namespace levelmill::cards
