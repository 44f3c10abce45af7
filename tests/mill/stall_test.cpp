#include "mill/stall.h"

#include <gtest/gtest.h>

#include <vector>

namespace levelmill {
namespace {

// The number, from 1, of the block at which it stalls, where the last of `blocks` repeats; 0 for never.
size_t stalls_at(StallDetector detector, const std::vector<Yield>& blocks) {
  for (size_t i = 0; i < 10'000; ++i) {
    if (detector.stalls_with(blocks[std::min(i, blocks.size() - 1)])) return i + 1;
  }
  return 0;
}

TEST(Stall, SilenceLastsThePatienceByWeight) {
  EXPECT_EQ(stalls_at({10, 40}, {{}}), 40U);
  EXPECT_EQ(stalls_at({10, 40}, {{.weight = 15}}), 3U);
  EXPECT_EQ(stalls_at({10, 40}, {{.kept = 1}, {}}), 41U);
}

TEST(Stall, RareLevelsEarnALongerWait) {
  EXPECT_EQ(stalls_at({10, 10}, {{.weight = 9}, {.kept = 1}, {}}), 2 + 10 * StallDetector::kUsualGaps);
}

TEST(Stall, ATrickleEndsOnlyWhileTheEndIsFar) {
  const Yield slow{.kept = 1, .wasted = 1001, .missing = 201};
  EXPECT_EQ(stalls_at({10, 10}, {slow}), 40U);
  EXPECT_EQ(stalls_at({10, 40}, {slow}), 160U);
  EXPECT_EQ(stalls_at({10, 10}, {{.kept = 1, .wasted = 1000, .missing = 201}}), 0U);
  EXPECT_EQ(stalls_at({10, 10}, {{.kept = 1, .wasted = 1001, .missing = 200}}), 0U);
  EXPECT_EQ(stalls_at({1, 1}, {slow, slow, slow, {.kept = 5}, slow}), 8U);
}

}  // namespace
}  // namespace levelmill
