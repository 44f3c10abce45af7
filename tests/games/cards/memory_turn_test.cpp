#include "games/cards/memory_turn.h"

#include <thread>

#include "tests/games/cards/support.h"

namespace levelmill::cards {
namespace {

constexpr uint64_t kShare = 1000;
constexpr uint64_t kLimit = kShare * MemoryTurn::kShares;

TEST(MemoryTurn, OneSolveAtATimeGoesPastItsShare) {
  std::atomic<int> past = 0;
  std::atomic<int> granted = 0;
  const auto outgrow = [&] {
    for (int round = 0; round < 20; ++round) {
      Budget budget;
      const MemoryTurn turn(budget);
      granted += budget.fits(kShare + 1, kLimit) && budget.fits(kLimit, kLimit) ? 1 : 0;
      EXPECT_EQ(++past, 1);
      std::this_thread::yield();
      --past;
    }
  };
  {
    const std::array threads{std::jthread(outgrow), std::jthread(outgrow), std::jthread(outgrow)};
  }
  EXPECT_EQ(granted, 60);
}

TEST(MemoryTurn, OnlyASolvePastItsShareWaitsAndAStopEndsThat) {
  Budget first;
  const MemoryTurn holder(first);
  ASSERT_TRUE(first.fits(kLimit, kLimit));
  EXPECT_FALSE(first.fits(kLimit + 1, kLimit));
  const std::atomic<bool> stop = true;
  Budget second({}, &stop);
  const MemoryTurn other(second);
  EXPECT_TRUE(second.fits(kShare, kLimit));
  EXPECT_FALSE(second.fits(kShare + 1, kLimit));
}

TEST(MemoryTurn, TheSolverAsksForItAndItChangesNoAnswer) {
  const auto level = test::level_from(case_named("cards-large", "5x5, five kinds"));
  const Limits limits{.memory_bytes = 4 << 20};
  Budget alone(limits);
  Budget shared(limits);
  std::atomic<bool> asked = false;
  shared.share_memory(MemoryTurn::kShares, [&] { return asked = true; });
  const Answer expected = level->solve({}, alone);
  const Answer answer = level->solve({}, shared);
  EXPECT_TRUE(asked && answer.proven());
  EXPECT_EQ(answer.solution, expected.solution);
  EXPECT_EQ(shared.spent(), alone.spent());
}

}  // namespace
}  // namespace levelmill::cards
