#include "games/cards/rating/features.h"

#include <algorithm>
#include <numeric>

#include "base/fixed_log.h"
#include "games/cards/legal_layouts.h"
#include "games/cards/rating/effort.h"
#include "games/cards/rating/medals.h"
#include "games/cards/rating/plays.h"
#include "games/cards/rating/rule_breaker.h"
#include "games/cards/rating/swapper.h"

namespace levelmill::cards {
namespace {

enum FeatureIndex : uint8_t {
  kRarity,
  kStuck,
  kShortfall,
  kSwaps,
  kCappedRarity,
  kBarred,
  kNoRecipe,
  kRecipeGap,
  kGreedyStuck,
  kSwappersStuck,
  kSwappersGap,
};
constexpr int kLogSteps = 16;  // of a logarithm's byte, for each unit
constexpr int kShareSteps = 250;
// Past here a layout is not found by chance, and size alone must not make a level hard.
constexpr uint8_t kMostRarity = 9 * kLogSteps / 2;
constexpr int64_t kPlacingWork = 1 << 27;

// The byte for log2(1 + amount / per).
uint8_t log_byte(int64_t amount, int64_t per) {
  return std::min(UINT8_MAX, (fixed_log2(per + amount) - fixed_log2(per)) * kLogSteps / kLogOne);
}

uint8_t share_byte(int64_t part, int64_t whole) {
  return whole <= 0 ? 0 : std::clamp<int64_t>((part * kShareSteps + whole / 2) / whole, 0, kShareSteps);
}

// Where some players end.
struct Ends {
  int64_t players = 0;
  int64_t stuck = 0;
  int64_t points_short = 0;

  void add(int32_t score, int32_t perfect) {
    ++players;
    stuck += score < perfect ? 1 : 0;
    points_short += std::max<int64_t>(0, int64_t{perfect} - score);
  }
};

class Rater {
 public:
  Rater(const Identity& identity, const Best& best, RatingDepth depth)
      : identity_(identity),
        problem_(identity.problem),
        best_(best),
        perfect_(best.score),
        reasoned_(depth == RatingDepth::reasoned),
        effort_(problem_, reasoned_),
        dice_(identity.id) {}

  Rating run() && {
    problem_.all_legal() ? rate_all_legal() : rate_constrained();
    return rating_;
  }

 private:
  void rate_all_legal() {
    Dealer dealer(problem_);
    Layout layout(problem_);
    const int64_t log_layouts = dealer.log_layouts(dice_);
    set_rarity(log_layouts);
    sample_all_legal(dealer, layout, log_layouts);
    Swapper swapper(problem_, layout);
    const auto deal = [&](size_t) { return dealer.deal(dice_); };
    climb_from_random(swapper, deal);
    if (!reasoned_) return;
    const Plays plays = play(problem_.pairs_only() ? &layout : nullptr);
    swap_from_plays(plays, deal, [&](std::span<const Kind> start, int64_t moves) {
      layout.deal(start);
      swapper.climb(perfect_, true, 1 + moves / Swapper<Layout>::kMostRounds);
      return layout.score();
    });
  }

  void rate_constrained() {
    const int64_t log_layouts = Dealer(problem_).log_layouts(dice_);
    LegalSample sample =
        sample_legal_layouts(problem_, log_layouts, effort_.slowness, identity_.id, effort_.haste);
    if (sample.scores.empty()) return rate_with_no_sample(log_layouts);
    set_rarity(sample.log_count);
    take_samples(std::move(sample.scores));
    LegalLayout layout(problem_);
    Swapper swapper(problem_, layout);
    const auto deal = [&](size_t player) -> std::span<const Kind> {
      return sample.layouts[player % sample.layouts.size()];
    };
    climb_from_random(swapper, deal);
    if (!reasoned_) return;
    rating_.features[kBarred] = rating_.features[kStuck];
    const int64_t cells = std::ssize(problem_.free_cells);
    RuleBreaker breaker(problem_,
                        RuleBreaker::kUnitsAPoint * points_to_gain_ / samples_ / std::max<int64_t>(cells, 1),
                        identity_.id);
    swap_from_plays(play(nullptr), deal, [&](std::span<const Kind> start, int64_t moves) {
      return breaker.play(start, perfect_, std::min(4 * moves, 3 * cells * cells * cells + 1024));
    });
  }

  // Where no legal layout turns up by chance, to find one at all is the task.
  void rate_with_no_sample(int64_t log_layouts) {
    set_rarity(log_layouts);
    take_samples({perfect_});
    rating_.features[kStuck] = kShareSteps;
    if (!reasoned_) return;
    rating_.features[kBarred] = kShareSteps;
    const Plays plays = play(nullptr);
    rating_.medals = medals_by_play(plays, {perfect_}, {}, perfect_);
    if (rating_.features[kNoRecipe] == 0 || std::ranges::count(plays.scores, perfect_) > 0) return;
    rating_.features[kSwappersStuck] = kShareSteps;
    rating_.features[kRecipeGap] = rating_.features[kSwappersGap] = gap_byte({1, 1, 1});
  }

  void set_rarity(int64_t log_layouts) {
    rating_.features[kRarity] = log_byte(std::max<int64_t>(0, log_layouts - log_of(best_.layouts)), kLogOne);
    if (reasoned_) rating_.features[kCappedRarity] = std::min(rating_.features[kRarity], kMostRarity);
  }

  void sample_all_legal(Dealer& dealer, Layout& layout, int64_t log_layouts) {
    constexpr int kSamples = 1024;
    const auto sample = [&](size_t count, auto deal) {
      // Medals by play need only the sum, and no layout beats a proven score.
      if (reasoned_ && best_.proven) {
        samples_ = static_cast<int64_t>(count);
        points_to_gain_ = samples_ * perfect_ - layout.total_score(count, deal);
        return;
      }
      std::vector<int32_t> scores(count);
      for (int32_t& score : scores) score = layout.score_of(deal());
      take_samples(std::move(scores));
    };
    if (!problem_.long_hand && log_layouts <= 12 * kLogOne) {
      if (const int64_t layouts = problem_.layouts().saturated(); layouts <= 2 * kSamples / effort_.haste) {
        const std::span<const Kind> any = dealer.deal(dice_);
        std::vector<Kind> cards(any.begin(), any.end());
        return sample(layouts, [&]() -> std::span<const Kind> {
          std::ranges::next_permutation(cards);  // which goes round them all
          return cards;
        });
      }
    }
    const int least = std::max(2, kSamples / 8 / effort_.haste);
    sample(std::clamp(4 * kSamples / effort_.slowness, least, std::max(least, kSamples / effort_.haste)),
           [&] { return dealer.deal(dice_); });
  }

  void take_samples(std::vector<int32_t> scores) {
    samples_ = std::ssize(scores);
    for (int32_t& score : scores) {
      score = std::min(score, perfect_);  // which may be unproven
      points_to_gain_ += int64_t{perfect_} - score;
    }
    if (!reasoned_) rating_.medals = medals_by_shares(std::move(scores), perfect_);
  }

  template <class AnyLayout, class Deal>
  void climb_from_random(Swapper<AnyLayout>& swapper, Deal deal) {
    constexpr int kMostPlayers = 32;
    constexpr int kLeastPlayers = 4;
    const size_t swaps_a_round = std::max(kLeastPlayers, (1 << 15) / effort_.slowness);  // of all players
    const size_t players =
        std::clamp<size_t>(swaps_a_round / (swapper.swaps() + 1), kLeastPlayers, kMostPlayers);
    AnyLayout& layout = swapper.layout();
    dealt_.reserve(players);
    seen_.reserve(players + kMostSwappers);
    Ends ends;
    int64_t gains = 0;
    for (size_t player = 0; player < players; ++player) {
      layout.deal(deal(player));
      dealt_.push_back(std::min(layout.score(), perfect_));
      if (player % 4 == 0) swapper.shuffle(dice_);
      gains += swapper.climb(perfect_, player % 2 == 0, swaps_a_round / kLeastPlayers);
      ends.add(layout.score(), perfect_);
      seen_.push_back(std::min(layout.score(), perfect_));
    }
    rating_.features[kStuck] = share_byte(ends.stuck, ends.players);
    rating_.features[kShortfall] = share_byte(ends.points_short * samples_, points_to_gain_ * ends.players);
    rating_.features[kSwaps] = log_byte(gains, ends.players);
  }

  // log2(1 + 16 g), where g is how far short they end as a share of the way up from a random layout, and at
  // most 1.
  uint8_t gap_byte(const Ends& ends) const {
    constexpr int64_t kFineness = 16;
    const int64_t whole = std::max<int64_t>(1, points_to_gain_) * ends.players;
    return log_byte(kFineness * std::min(whole, ends.points_short * samples_), whole);
  }

  Plays play(Layout* pairs) {
    Plays plays = play_without_search(identity_, perfect_, kPlacingWork / effort_.move_cost, &dice_, pairs);
    Ends recipe;
    recipe.add(plays.recipes > 0 ? std::ranges::max(plays.by_recipes()) : -kMaxMagnitude - 1, perfect_);
    rating_.features[kNoRecipe] = recipe.stuck;
    rating_.features[kRecipeGap] = gap_byte(recipe);
    rating_.features[kGreedyStuck] = share_byte(
        Plays::kGreedyPlayers - std::ranges::count(plays.by_greedy(), perfect_), Plays::kGreedyPlayers);
    return plays;
  }

  // Unless a recipe is perfect, players go on from the best plays, and from `deal` where those are too few.
  // improve(layout, moves) gives the score that one of them ends on, within about so many moves.
  template <class Deal, class Improve>
  void swap_from_plays(const Plays& plays, Deal deal, Improve improve) {
    constexpr int64_t kSwappingWork = 1 << 27;
    if (rating_.features[kNoRecipe] != 0) {
      const size_t players = std::clamp<int64_t>(kSwappingWork / effort_.deal_cost, 1, kMostSwappers);
      const std::vector<size_t> starts = plays.best_distinct(players);
      Ends ends;
      for (size_t player = 0; player < players; ++player) {
        const int32_t score = improve(player < starts.size() ? plays.layout(starts[player]) : deal(player),
                                      kSwappingWork / kMostSwappers / effort_.move_cost);
        ends.add(score, perfect_);
        seen_.push_back(std::min(score, perfect_));
      }
      rating_.features[kSwappersStuck] = share_byte(ends.stuck, ends.players);
      rating_.features[kSwappersGap] = gap_byte(ends);
    }
    rating_.medals = medals_by_play(plays, std::move(dealt_), seen_, perfect_);
  }

  static constexpr int kMostSwappers = 8;

  const Identity& identity_;
  const Problem& problem_;
  const Best& best_;
  const int32_t perfect_;
  const bool reasoned_;
  const Effort effort_;
  Dice dice_;
  Rating rating_;

  int64_t samples_ = 0;         // random legal layouts
  int64_t points_to_gain_ = 0;  // from all of those together
  std::vector<int32_t> dealt_;  // the scores that climbers start from
  std::vector<int32_t> seen_;   // and those that any swapping ends on
};

}  // namespace

std::span<const Model> built_in_models() {
  constexpr double kLog = 1.0 / kLogSteps;
  constexpr double kShare = 1.0 / kShareSteps;
  static const Model models[] = {
      {"cards-1",
       -6.3,
       {{"rarity", kLog, 1}, {"stuck", kShare, 3.4}, {"shortfall", kShare, 1}, {"swaps", kLog, 0.1}}},
      {"cards-2",
       -5.05,
       {{"rarity", kLog, 0},
        {"stuck", kShare, 1.8},
        {"shortfall", kShare, 0},
        {"swaps", kLog, 0},
        {"capped_rarity", kLog, 0.78},
        {"barred", kShare, -1},
        {"no_recipe", 1, 0.6},
        {"recipe_gap", kLog, 0.05},
        {"greedy_stuck", kShare, 0.1},
        {"swappers_stuck", kShare, 0.7},
        {"swappers_gap", kLog, 1}}}};
  return models;
}

bool has_perfect_recipe(const Identity& identity, int32_t perfect) {
  std::optional<Layout> pairs;
  if (identity.problem.pairs_only()) pairs.emplace(identity.problem);
  const int64_t moves = kPlacingWork / Effort(identity.problem, true).move_cost;
  const Plays plays = play_without_search(identity, perfect, moves, nullptr, pairs ? &*pairs : nullptr);
  return std::ranges::count(plays.by_recipes(), perfect) > 0;
}

uint8_t hardest_by_recipe(const Model& model) {
  Features most{UINT8_MAX, kShareSteps, kShareSteps, UINT8_MAX, kMostRarity, kShareSteps};
  most[kGreedyStuck] = kShareSteps;
  for (size_t i = 0; i < model.features().size(); ++i) most[i] = model.features()[i].weight > 0 ? most[i] : 0;
  return model.difficulty(most);
}

Rating rate(const Identity& identity, const Best& best, RatingDepth depth) {
  return Rater(identity, best, depth).run();
}

}  // namespace levelmill::cards
