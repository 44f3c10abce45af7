#include "games/chain/features.h"

#include <cmath>

#include "games/chain/solver.h"
#include "tests/games/chain/support.h"

namespace levelmill::chain {
namespace {

Features features_of_layout(const Layout& layout) {
  const ChainLevel level(layout);
  return level.rate(solved(level), RatingDepth::basic).features;
}

double feature(const Features& features, std::string_view name) {
  const std::vector<Feature>& all = game().model.features();
  const auto found = std::ranges::find(all, name, &Feature::name);
  return features.at(found - all.begin()) * found->step;
}

TEST(ChainFeatures, AForcedLevelIsTrivialHoweverLong) {
  Layout staircase{.rows = 16, .columns = 16, .start = 0};
  for (int step = 0; step < 31; ++step) staircase.add(step / 2 * 17 + step % 2);
  const Features features = features_of_layout(staircase);
  EXPECT_EQ(features, Features{});
  EXPECT_LE(game().model.difficulty(features), 2);
}

TEST(ChainFeatures, ForcedLinksKeepALevelUnder80) {
  const Features most = most_with_forced_links();
  EXPECT_LT(game().model.difficulty(most), 80);
  const std::vector<Feature>& all = game().model.features();
  for (size_t f = 0; f < all.size(); ++f) {
    EXPECT_GE(all[f].weight, 0) << all[f].name;
    EXPECT_EQ(all[f].weight != 0, most[f] != 0) << all[f].name;
  }
  EXPECT_EQ(std::ranges::max(all, {}, &Feature::weight).name, "hardest");
}

// From the start, one move wins. The other is stuck after one more, and at once leaves [0, 1] cut off.
TEST(ChainFeatures, AnObviousDecoyCostsOnlyTheRandomPlayer) {
  const Features features = features_of_layout(layout_from("start = [0, 0]\nboard = '00 00 01 11'"));
  EXPECT_EQ(feature(features, "random_bits"), 1);
  EXPECT_EQ(feature(features, "lookahead_bits"), 0);
  EXPECT_EQ(feature(features, "careful_bits"), 0);
  EXPECT_EQ(feature(features, "choices"), 0);
  EXPECT_EQ(feature(features, "hidden_moves"), 1);
}

TEST(ChainFeatures, RandomBitsAreTheRandomPlayersChance) {
  Random random(5);
  int unique = 0;
  int others = 0;
  double error_of_others = 0;
  for (int trial = 0; trial < 2000; ++trial) {
    Layout layout = random_layout(random, 3, 4, 10, 3, 3);
    layout.reverse = trial < 1000;
    const PlainSearch plain(layout);
    if (plain.orders == 0) continue;
    const double error =
        std::abs(feature(features_of_layout(layout), "random_bits") + std::log2(plain.random_chance));
    ++(plain.orders == 1 ? unique : others);
    EXPECT_LE(error, plain.orders == 1 ? 0.126 : 2);
    error_of_others += plain.orders == 1 ? 0 : error;
  }
  EXPECT_GT(unique, 10);
  EXPECT_LT(error_of_others / others, 0.25);
}

TEST(ChainFeatures, DependOnNeitherThePoseNorTheAnswer) {
  Random random(6);
  for (int trial = 0; trial < 600; ++trial) {
    Layout layout = random_layout(random, 4, 5, 17, 3, 3);
    layout.reverse = trial < 300;
    const ChainLevel level(layout);
    const Found found = fresh_search(graph_of(layout), 1000).count({.orders = 20, .seed = random.next()});
    if (found.orders == 0) continue;
    const Answer unproven{.solvable = true, .solution = layout.solution_of(found.last)};
    EXPECT_EQ(level.rate(unproven, RatingDepth::basic).features,
              features_of_layout(disguised(layout, random)));
  }
}

}  // namespace
}  // namespace levelmill::chain
