#include <cmath>
#include <set>

#include "base/count.h"
#include "base/fixed_log.h"
#include "base/id_set.h"
#include "base/random.h"
#include "rating/rank_correlation.h"
#include "tests/support/helpers.h"

namespace levelmill {
namespace {

TEST(Count, PassesSixtyFourBits) {
  const Count big = Count(UINT64_MAX) + 1;
  EXPECT_EQ((big * big).to_string(), "340282366920938463463374607431768211456");
  EXPECT_EQ(big * big / big, big);
  EXPECT_GT(big, Count(UINT64_MAX));
  EXPECT_EQ(big.saturated(), INT64_MAX);
  EXPECT_EQ(Count::parse("010"), Count(10));
  EXPECT_FALSE(Count::parse("-1"));
}

// The known-answer vector of Philox 4x64-10 for a zero key and counter.
TEST(Random, IsPhilox) { EXPECT_EQ(Random(Digest{}).next(), 0x16554d9eca36314cU); }

TEST(Random, PermutesAnySize) {
  for (const uint64_t size : {1, 2, 3, 64, 1000}) {
    const Permutation shuffle(size, {size, 1});
    std::set<uint64_t> images;
    for (uint64_t i = 0; i < size; ++i) images.insert(shuffle(i));
    EXPECT_EQ(images.size(), size);
    EXPECT_EQ(*images.rbegin(), size - 1);
  }
}

// XXH3's published value for no input is 99aa06d3014798d8 6001c324468d497f.
TEST(Digest, IsXxh3AsLittleEndianBytes) {
  EXPECT_EQ(digest_of("").hex(), "7f498d4624c30160d8984701d306aa99");
}

TEST(FixedLog, IsWithinAStepOfTheTrueValue) {
  Random random(1);
  for (int i = 0; i < 1000; ++i) {
    const uint64_t value = (random.next() >> random.below(64)) | 1;
    EXPECT_NEAR(fixed_log2(value), std::log2(static_cast<double>(value)) * kLogOne, 1.1) << value;
  }
}

TEST(IdSet, AgreesWithAPlainSetAsItGrows) {
  for (const uint64_t expected : {0, 1'000'000}) {
    IdSet ids;
    ids.expect(expected);
    std::set<Digest> plain;
    Random random(2);
    for (int i = 0; i < 60000; ++i) {
      // The zero id marks empty slots, and the highest probe past the table's end.
      Digest id = digest_of(std::to_string(random.below(40000)));
      if (i % 1000 == 0) id = {random.below(9), i % 2000 == 0 ? 0 : UINT64_MAX};
      ASSERT_EQ(ids.contains(id), plain.contains(id));
      ASSERT_EQ(ids.insert(id), plain.insert(id).second);
    }
    EXPECT_EQ(ids.size(), plain.size());
  }
}

TEST(Model, FollowsTheLogisticCurve) {
  const Model model("m", -7, {{"x", 0.5, 0.11}});
  for (int byte = 0; byte < 256; ++byte) {
    const Features features{static_cast<uint8_t>(byte)};
    EXPECT_NEAR(model.difficulty(features), 100 / (1 + std::exp(7 - 0.055 * byte)), 0.6) << byte;
  }
}

TEST(RankCorrelation, SharesRanksAmongTies) {
  EXPECT_DOUBLE_EQ(rank_correlation(std::vector{1., 2., 30.}, std::vector{9., 5., 4.}), -1);
  EXPECT_NEAR(rank_correlation(std::vector{1., 1., 2., 3.}, std::vector{1., 2., 3., 4.}), std::sqrt(0.9),
              1e-12);
}

}  // namespace
}  // namespace levelmill
