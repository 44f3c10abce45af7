#include "kernels/cards/lanes.h"

#include <bit>

#include "tests/games/cards/support.h"

namespace levelmill::kernels {
namespace {

std::vector<Lanes> random_lanes(Random& random, size_t count) {
  std::vector<Lanes> all(count);
  for (Lanes& lanes : all) {
    for (int32_t& lane : lanes.at) lane = random.between(-20, 100);
  }
  return all;
}

TEST(Lanes, ScaleRoundsUp) {
  EXPECT_EQ((LaneScale{3, 0})(-5), -15);
  EXPECT_EQ((LaneScale{1, 2})(5), 2);
  EXPECT_EQ((LaneScale{1, 2})(-5), -1);
}

TEST(Lanes, RelaxingKeepsTheBestOfEachLane) {
  test::on_every_target([] {
    Random random(2);
    const LaneScale scale{3, 1};
    const Lanes price = random_lanes(random, 1)[0];
    std::vector<Lanes> after = random_lanes(random, 50);
    after[7].at.fill(kDeadLane);
    std::vector<Lanes> before = random_lanes(random, 20);
    std::vector<Lanes> expected = before;
    std::vector<uint32_t> starts{0};
    std::vector<Edge> edges;
    for (const auto& onward : after) {
      for (int count = random.between(0, 3); count > 0; --count) {
        const Edge edge = edges.emplace_back(
            Edge{static_cast<uint32_t>(random.below(before.size())), random.between(-9, 9)});
        for (size_t lane = 0; lane < kLanes; ++lane) {
          int32_t& best = expected[edge.from].at[lane];
          best = std::max(best, onward.at[lane] + scale(edge.gain) - price.at[lane]);
        }
      }
      starts.push_back(edges.size());
    }
    relax_edges(starts, edges, after, price, scale, before);
    for (size_t node = 0; node < before.size(); ++node) EXPECT_EQ(before[node].at, expected[node].at);
  });
}

TEST(Lanes, AdmitsTheStatesWithNoNegativeLane) {
  test::on_every_target([] {
    constexpr uint32_t kStates = 300;
    constexpr size_t kStride = 3;
    constexpr int32_t kGain = 4;
    Random random(3);
    const LaneScale scale{2, 0};
    const std::vector<Lanes> by_hand = random_lanes(random, 30);
    const Lanes rest = random_lanes(random, 1)[0];
    std::vector<uint64_t> words(kStates * kStride);
    std::vector<uint32_t> expected;
    for (uint32_t place = 0; place < kStates; ++place) {
      const StateHead head{static_cast<uint32_t>(random.below(by_hand.size())), random.between(-25, 10)};
      words[place * kStride] = std::bit_cast<uint64_t>(head);
      bool admitted = true;
      for (size_t lane = 0; lane < kLanes; ++lane)
        admitted &= 2 * (head.score + kGain) + by_hand[head.hand].at[lane] + rest.at[lane] >= 0;
      if (admitted) expected.push_back(place);
    }
    ASSERT_TRUE(!expected.empty() && expected.size() < kStates);
    std::vector<uint32_t> places(kStates);
    places.resize(
        admit_states()({words.data(), kStates}, kStride, kGain, scale, by_hand.data(), rest, places.data()));
    EXPECT_EQ(places, expected);
  });
}

}  // namespace
}  // namespace levelmill::kernels
