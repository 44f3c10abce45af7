#include "games/cards/dealer.h"
#include "tests/games/cards/support.h"

namespace levelmill::cards {
namespace {

Rating rating_of(const Level& level) { return level.rate(solve_by(level)); }

TEST(CardRating, MedalsOfThePublishedLevelAreThePublishedOnes) {
  EXPECT_EQ(rating_of(*test::level_from(test::cases("cards").front())).medals, (Medals{20, 22, 30}));
}

TEST(CardRating, MedalsLieNearTheirSharesOfAllLayouts) {
  Random random(7);
  for (int round = 0; round < 60; ++round) {
    const CardLevel level(random_puzzle(random, 4, 10, 3));
    SCOPED_TRACE(to_json(level.keys()));
    const Answer answer = solve_by(level, {.histogram = true});
    std::map<int64_t, double> share_from;
    int64_t left = answer.layouts->saturated();
    for (const auto& [score, count] : *answer.histogram) {
      share_from[score] = static_cast<double>(left) / static_cast<double>(answer.layouts->saturated());
      left -= count.saturated();
    }
    const Medals medals = *level.rate(answer).medals;
    EXPECT_LE(medals.pass, medals.good);
    EXPECT_LE(medals.good, medals.perfect);
    for (const auto& [medal, share] : {std::pair{medals.pass, 0.13}, {medals.good, 0.05}}) {
      double nearest = 1;
      for (const auto& entry : share_from) nearest = std::min(nearest, std::abs(entry.second - share));
      EXPECT_LT(std::abs(share_from.at(medal) - share), nearest + 0.04);
    }
  }
}

TEST(CardRating, RisesFromATinyLevelToALargeOne) {
  const auto difficulty = [](const Level& level) {
    return game().model.difficulty(rating_of(level).features);
  };
  const int tiny =
      difficulty(*card_level("rules = 'girls-like-robots'\nhand = { girl = 1, robot = 2 }\nboard = '...'"));
  const int published = difficulty(*test::level_from(test::cases("cards").front()));
  const int large = difficulty(*test::level_from(case_named("cards-large", "5x5, five kinds")));
  EXPECT_LT(tiny, 10);
  EXPECT_GT(published, tiny + 5);
  EXPECT_GT(large, published);
  EXPECT_LT(large, 100);
}

TEST(CardDealer, DealsEachLayoutOfALongHandAlike) {
  const auto level = card_level("rules.card = { a = {}, b = {} }\nhand = { a = 3, b = 1 }\nboard = '...'");
  const Problem problem(dynamic_cast<const CardLevel&>(*level).puzzle());
  Dealer dealer(problem);
  Dice dice(Digest{1, 2});
  std::map<std::vector<Kind>, int> seen;
  for (int deal = 0; deal < 8000; ++deal) {
    const std::span<const Kind> cards = dealer.deal(dice);
    ++seen[{cards.begin(), cards.end()}];
  }
  EXPECT_EQ(seen.size(), 4);
  for (const auto& entry : seen) EXPECT_NEAR(entry.second, 2000, 150);
}

}  // namespace
}  // namespace levelmill::cards
