#include <cmath>

#include "base/fixed_log.h"
#include "games/cards/dealer.h"
#include "games/cards/legal_layouts.h"
#include "tests/games/cards/support.h"

namespace levelmill::cards {
namespace {

Rating rating_of(const Level& level) { return level.rate(solve_by(level), RatingDepth::basic); }

TEST(CardRating, MedalsOfThePublishedLevelAreThePublishedOnes) {
  EXPECT_EQ(rating_of(*test::level_from(test::cases("cards").front())).medals, (Medals{20, 22, 30}));
}

// `answer` has the histogram. Returns how many legal layouts there are.
double expect_medals_near_their_shares(const Level& level, const Answer& answer) {
  double left = 0;
  for (const auto& entry : *answer.histogram) left += static_cast<double>(entry.second.saturated());
  const double all = left;
  std::map<int64_t, double> share_from;
  for (const auto& [score, count] : *answer.histogram) {
    share_from[score] = left / all;
    left -= static_cast<double>(count.saturated());
  }
  const Medals medals = *level.rate(answer, RatingDepth::basic).medals;
  EXPECT_LE(medals.pass, medals.good);
  EXPECT_LE(medals.good, medals.perfect);
  for (const auto& [medal, share] : {std::pair{medals.pass, 0.13}, {medals.good, 0.05}}) {
    double nearest = 1;
    for (const auto& entry : share_from) nearest = std::min(nearest, std::abs(entry.second - share));
    EXPECT_LT(std::abs(share_from.at(medal) - share), nearest + 0.04 + 1 / all);
  }
  return all;
}

TEST(CardRating, MedalsLieNearTheirSharesOfTheLegalLayouts) {
  Random random(7);
  for (int round = 0; round < 120; ++round) {
    const CardLevel level(random_puzzle(random, 4, 10, 3, static_cast<Extras>(round % 2)));
    SCOPED_TRACE(to_json(level.keys()));
    const Answer answer = solve_by(level, {.histogram = true});
    if (answer.solution) expect_medals_near_their_shares(level, answer);
  }
}

TEST(CardRating, SamplesEvenlyWhereLegalLayoutsAreRare) {
  const std::string rules = test::source_path("configs/rules");
  for (const std::string& keys : {
           "rules = '" + rules + "/river.toml'\nhand = { river = 30, thicket = 30 }",
           "rules = '" + rules + "/river.toml'\nhand = { river = 12, thicket = 18 }",
           "rules = '" + rules + "/seating.toml'\nhand.student = 30\noptional = true",
           "rules = '" + rules +
               "/town.toml'\nhand = { factory = 30, road = 30 }\noptional = true\nbudget = 25",
       }) {
    SCOPED_TRACE(keys);
    const auto level = card_level(keys + "\nboard = ['.....', '.....', '.....', '.....', '.....', '.....']");
    const double legal = expect_medals_near_their_shares(*level, solve_by(*level, {.histogram = true}));
    const Problem& problem = dynamic_cast<const CardLevel&>(*level).problem();
    EXPECT_LT(legal * 100, problem.layouts().saturated());
    const LegalSample sample = sample_legal_layouts(problem, log_of(problem.layouts()), 1, level->id());
    EXPECT_NEAR(static_cast<double>(sample.log_count) / kLogOne, std::log2(legal), 2.5);
  }
}

TEST(CardRating, RisesFromATinyLevelToALargeOne) {
  const auto difficulty = [](const Level& level) {
    return game().models[0].difficulty(rating_of(level).features);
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

TEST(CardDealer, DealsALongHandEvenlyOnTheLargestBoard) {
  const auto level = card_level(fmt::format(
      "rules.card = {{ a = {{}}, b = {{}}, c = {{}} }}\nhand = {{ a = 1024, b = 700, c = 10 }}\nboard = '{}'",
      std::string(kMaxBoardCells, '.')));
  const Problem problem(dynamic_cast<const CardLevel&>(*level).puzzle());
  Dealer dealer(problem);
  Dice dice(Digest{1, 2});
  std::array<double, 3> mean{};
  for (int deal = 0; deal < 100; ++deal) {
    for (const Kind kind : dealer.deal(dice)) mean[kind] += 0.01;
  }
  EXPECT_NEAR(mean[0], 507, 8);
  EXPECT_NEAR(mean[2], 10, 0.2);
  EXPECT_NEAR(dealer.log_layouts(dice), log_of(problem.layouts()), 16 * kLogOne);
}

}  // namespace
}  // namespace levelmill::cards
