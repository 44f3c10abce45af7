#include "games/plan_stop.h"

#include <gtest/gtest.h>

#include "mill/job.h"

namespace levelmill {
namespace {

TEST(PlanStop, LeavesNoJobOnceItIsSet) {
  const std::string lights = "[[set]]\ngame = 'lights'\ncount = 1\nsize = [3, 3]\n";
  const std::string probed_cards =
      "[[set]]\ngame = 'cards'\ncount = 1\nsize = [14, 14]\nrules = 'girls-like-robots-full'\n"
      "hand = { girl = [1, 90], robot = [1, 90], nerd = [1, 90], cow = [1, 90] }\n";
  const auto read = [](const std::string& text) { return parse_job(text, "job.toml", {}, {}); };
  std::atomic<bool> stop = false;
  {
    const PlanStop watching(stop);
    EXPECT_NO_THROW(read(lights));
    stop = true;
    EXPECT_THROW(read(lights), PlanStopped);
    EXPECT_THROW(read(probed_cards), PlanStopped);
  }
  EXPECT_NO_THROW(read(lights));
}

}  // namespace
}  // namespace levelmill
