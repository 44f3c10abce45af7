// The model cards-2: recipes, greedy placing, swapping, and the medals that they set.
#include "games/cards/rating/effort.h"
#include "games/cards/rating/features.h"
#include "games/cards/rating/medals.h"
#include "games/cards/rating/patterns.h"
#include "tests/games/cards/support.h"

namespace levelmill::cards {
namespace {

constexpr int64_t kAnyMoves = 1 << 20;

Rating reasoned_rating(const Level& level) { return level.rate(solve_by(level), RatingDepth::reasoned); }

int feature_of(const Rating& rating, std::string_view name) {
  const std::vector<Feature>& features = game().model.features();
  return rating.features.at(std::ranges::find(features, name, &Feature::name) - features.begin());
}

std::string open_board(int side) {
  std::string rows;
  for (int row = 0; row < side; ++row) rows += "'" + std::string(side, '.') + "',";
  return "\nboard = [" + rows + "]";
}

TEST(CompetentPlay, KeepsTheBasicFeaturesAndGivesMedalsThatLegalLayoutsScore) {
  Random random(17);
  for (int round = 0; round < 90; ++round) {
    const CardLevel level(random_puzzle(random, 4, 10, 3, static_cast<Extras>(round % 3 == 0)));
    SCOPED_TRACE(to_json(level.keys()));
    const Answer answer = solve_by(level, {.histogram = true});
    if (!answer.solution) continue;
    const Rating rating = level.rate(answer, RatingDepth::reasoned);
    const Features basic = level.rate(answer, RatingDepth::basic).features;
    EXPECT_TRUE(std::equal(basic.begin(), basic.begin() + 4, rating.features.begin()));
    const bool by_recipe = has_perfect_recipe(level.identity(), rating.medals->perfect);
    EXPECT_EQ(by_recipe, feature_of(rating, "no_recipe") == 0);
    EXPECT_TRUE(!by_recipe || game().model.difficulty(rating.features) <= hardest_by_recipe(game().model));
    const auto [pass, good, perfect] = *rating.medals;
    EXPECT_TRUE(pass <= good && good <= perfect && perfect == answer.score);
    for (const int64_t medal : {pass, good})
      EXPECT_EQ(std::ranges::count(*answer.histogram, medal, &Histogram::value_type::first), 1);
  }
}

TEST(CompetentPlay, EachPlayIsLegalAndScoresWhatItSays) {
  Random random(18);
  size_t played = 0;
  for (int round = 0; round < 100; ++round) {
    const CardLevel level(random_puzzle(random, 5, 16, 4, static_cast<Extras>(round % 2)));
    SCOPED_TRACE(to_json(level.keys()));
    // In the written pose, so that the referee can judge. Any sites will do.
    const Identity identity{{}, Problem(level.puzzle()), identify(level.puzzle()).sites};
    const Problem& problem = identity.problem;
    Dice dice(Digest{1, 2});
    const Plays plays = play_without_search(identity, INT32_MAX, kAnyMoves, &dice, nullptr);
    for (size_t play = 0; play < plays.scores.size(); ++play, ++played) {
      Solution layout(level.puzzle().fixed.begin(), level.puzzle().fixed.end());
      for (size_t place = 0; place < problem.free_cells.size(); ++place)
        layout[problem.free_cells[place]] = problem.original[plays.layout(play)[place]];
      const Replay replay = level.replay(layout);
      ASSERT_EQ(replay.fault, "");
      ASSERT_EQ(replay.score, plays.scores[play]);
    }
    if (!problem.pairs_only()) continue;
    Layout pairs(problem);
    Dice same_dice(Digest{1, 2});
    EXPECT_EQ(play_without_search(identity, INT32_MAX, kAnyMoves, &same_dice, &pairs).cards, plays.cards);
  }
  EXPECT_GT(played, 1000);
}

TEST(CompetentPlay, ALevelThatARecipeSolvesIsEasyAtAnySizeAndUnderAnyNames) {
  const std::string rules = "rules.card = { x.likes.z = 1, z.likes.x = 1, y.likes = { edge = 2, y = -3 } }\n";
  for (const std::string& keys : {rules + "hand = { x = 6, z = 6, y = 4 }" + open_board(4),
                                  rules + "hand = { x = 48, z = 48, y = 4 }" + open_board(10)}) {
    const Rating rating = reasoned_rating(*card_level(keys));
    EXPECT_EQ(feature_of(rating, "no_recipe"), 0) << keys;
    EXPECT_LT(game().model.difficulty(rating.features), 60) << keys;
  }
  // Nor can any other such level reach 60.
  EXPECT_LT(hardest_by_recipe(game().model), 60);
}

TEST(CompetentPlay, GoodLiesAboveWhatIsPlayedWithoutSearch) {
  const std::vector<int32_t> seen{12, 21, 23, 26, 29};
  EXPECT_EQ(medals_by_play({{14, 20, 15, 16, 17}, 2}, {5, 9}, seen, 30), (Medals{16, 26, 30}));
  EXPECT_EQ(medals_by_play({{14, 29, 15, 16, 17}, 2}, {5, 9}, seen, 30), (Medals{16, 30, 30}));
  // A lucky greedy player does not lower it, and a perfect recipe does.
  EXPECT_EQ(medals_by_play({{14, 29, 15, 16, 30}, 2}, {5, 9}, seen, 30), (Medals{16, 30, 30}));
  EXPECT_EQ(medals_by_play({{14, 30, 30, 30, 30}, 2}, {5, 9}, seen, 30), (Medals{26, 29, 30}));
  EXPECT_EQ(medals_by_play({}, {7}, {}, 7), (Medals{7, 7, 7}));
}

TEST(CompetentPlay, TheFirstPatternMarksNoTwoNeighbours) {
  for (const Board& board :
       {Board::rectangle(4, 5), Board::hexagon(3), Board::rectangle(4, 7, Grid::triangle)}) {
    const Pattern first = patterns_of(board.grid())[0];
    const auto marks = [&](int cell) { return first.marks(board.point(cell) - board.point(0)); };
    int marked = 0;
    for (int cell = 0; cell < board.size(); ++cell) {
      marked += marks(cell) ? 1 : 0;
      EXPECT_FALSE(marks(cell) && std::ranges::any_of(board.sides(cell), marks));
    }
    EXPECT_GE(marked, board.size() / 3);
  }
}

TEST(CompetentPlay, IgnoresThePoseOfHexagonsAndTriangles) {
  const auto rated = [](const std::string& board) {
    const auto level =
        card_level("rules = 'girls-like-robots'\nhand = { girl = 5, robot = 6, nerd = 4 }\n" + board);
    const Rating rating = reasoned_rating(*level);
    return std::tuple(level->id(), rating.features, rating.medals);
  };
  EXPECT_EQ(rated("grid = 'hex'\nboard = ['G..', '..N.', '.....', '.#..', '..R']"),
            rated("grid = 'hex'\nboard = ['..R', '.#..', '.....', '..N.', 'G..']"));
  EXPECT_EQ(rated("grid = 'triangle'\nboard = ['G....N.', '..#....', '.R..G.N']"),
            rated("grid = 'triangle'\nboard = ['.N....G', '....#..', 'N.G..R.']"));
}

TEST(CompetentPlay, HurriesOnlyWhereAMoveIsVeryDear) {
  const auto haste = [](const std::string& keys, bool bounded) {
    return Effort(dynamic_cast<const CardLevel&>(*card_level(keys)).problem(), bounded).haste;
  };
  const std::string river = "rules = '" + test::source_path("configs/rules/river.toml") +
                            "'\nhand = { river = 999, thicket = 999 }";
  EXPECT_EQ(haste(river + open_board(12), true), 1);
  EXPECT_GT(haste(river + open_board(32), true), 4);
  EXPECT_EQ(haste(river + open_board(32), false), 1);
}

TEST(CardLayout, SumsManyScoresAsItGivesEach) {
  Random random(19);
  for (int round = 0; round < 60; ++round) {
    const Problem problem(random_puzzle(random, 5, 20));
    Layout layout(problem);
    Dealer dealer(problem);
    Dice dice(Digest{3, 4});
    std::vector<std::vector<Kind>> deals(random.between(1, 1500));
    int64_t total = 0;
    for (std::vector<Kind>& cards : deals) {
      std::ranges::copy(dealer.deal(dice), std::back_inserter(cards));
      total += layout.score_of(cards);
    }
    size_t next = 0;
    EXPECT_EQ(layout.total_score(deals.size(), [&] { return std::span<const Kind>(deals[next++]); }), total);
  }
}

}  // namespace
}  // namespace levelmill::cards
