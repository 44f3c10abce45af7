#include "games/cards/features.h"

#include <algorithm>

#include "base/fixed_log.h"
#include "games/cards/dealer.h"
#include "games/cards/layout.h"

namespace levelmill::cards {
namespace {

enum FeatureIndex : uint8_t { kRarity, kStuck, kShortfall, kSwaps };
constexpr int kLogSteps = 16;  // of a logarithm's byte, for each unit
constexpr int kShareSteps = 250;

// The shares of layouts that earn a medal, in thousandths.
constexpr int64_t kPassShare = 130;
constexpr int64_t kGoodShare = 50;

// log2(count) * kLogOne.
int64_t log_of(const Count& count) {
  const std::span<const uint64_t> words = count.words();
  if (words.size() <= 1) return fixed_log2(words.empty() ? 1 : words[0]);
  const int spare = std::countl_zero(words.back());
  const uint64_t top = words.back() << spare | words[words.size() - 2] >> 1 >> (63 - spare);
  return fixed_log2(top) + static_cast<int64_t>(count.bits() - 64) * kLogOne;
}

// The byte for log2(1 + amount / per).
uint8_t log_byte(int64_t amount, int64_t per) {
  return std::min(UINT8_MAX, (fixed_log2(per + amount) - fixed_log2(per)) * kLogSteps / kLogOne);
}

uint8_t share_byte(int64_t part, int64_t whole) {
  return whole <= 0 ? 0 : std::clamp<int64_t>((part * kShareSteps + whole / 2) / whole, 0, kShareSteps);
}

// Sorts from the highest down, by counting where scores lie close together.
void sort_scores(std::vector<int32_t>& scores) {
  const auto [least, most] = std::ranges::minmax(scores);
  if (int64_t{most} - least > std::ssize(scores)) {
    std::ranges::sort(scores, std::greater());
    return;
  }
  std::vector<int> counts(most - least + 1);
  for (const int32_t score : scores) ++counts[most - score];
  auto next = scores.begin();
  for (int32_t below = 0; below <= most - least; ++below)
    next = std::fill_n(next, counts[below], most - below);
}

// The score whose share of the sorted samples at or above it is nearest to `share`.
int32_t score_of_best(const std::vector<int32_t>& samples, int64_t share) {
  const auto wanted = samples.begin() + std::ssize(samples) * share / 1000;
  const auto [first, last] = std::ranges::equal_range(samples, *wanted, std::greater());
  return first != samples.begin() && wanted - first < last - wanted ? first[-1] : *wanted;
}

struct Climbs {
  int64_t players = 0;
  int64_t stuck = 0;
  int64_t points_short = 0;
  int64_t swaps = 0;
};

// Each player starts from a random layout and tries every swap in turn, again and again, making those that
// gain. Every other one also makes those that change nothing, for a few rounds.
Climbs climb(const Problem& problem, Layout& layout, Dealer& dealer, Dice& dice, int32_t perfect) {
  constexpr int kMostPlayers = 32;
  constexpr int kLeastPlayers = 4;
  constexpr int kSwapsToTry = 1 << 15;  // by all players in one round
  constexpr size_t kLongestRound = kSwapsToTry / kLeastPlayers;
  constexpr int kLevelRounds = 3;
  constexpr int kMostRounds = 12;

  std::vector<std::pair<uint16_t, uint16_t>> swaps;
  // Of a long bench, evenly spaced cards stand for the rest.
  const int bench = layout.places() - layout.free_cells();
  const int bench_stride = std::max(1, bench / (layout.free_cells() + 2 * problem.kinds()));
  for (int first = 0; first < layout.free_cells(); ++first) {
    for (int second = first + 1; second < layout.places();
         second += second < layout.free_cells() ? 1 : bench_stride) {
      swaps.emplace_back(first, second);
    }
  }
  Climbs climbs{std::clamp<int64_t>(kSwapsToTry / (std::ssize(swaps) + 1), kLeastPlayers, kMostPlayers)};
  for (int player = 0; player < climbs.players; ++player) {
    layout.deal(dealer.deal(dice));
    if (player % 4 == 0) dice.shuffle(swaps);
    const int level_rounds = player % 2 == 0 ? kLevelRounds : 0;
    for (int round = 0; round < kMostRounds && layout.score() < perfect; ++round) {
      const int32_t start = layout.score();
      // On a large board a round takes the next part of the list.
      const size_t length = std::min(swaps.size(), kLongestRound);
      for (const auto& [first, second] :
           std::span(swaps).subspan(round * length % (swaps.size() - length + 1), length)) {
        const int32_t before = layout.score();
        if (!layout.swap_if(first, second, round < level_rounds ? 0 : 1)) continue;
        climbs.swaps += layout.score() > before ? 1 : 0;
        if (layout.score() >= perfect) break;
      }
      if (layout.score() == start && round + 1 >= level_rounds) break;
    }
    climbs.stuck += layout.score() < perfect ? 1 : 0;
    climbs.points_short += std::max<int64_t>(0, int64_t{perfect} - layout.score());
  }
  return climbs;
}

}  // namespace

Model built_in_model() {
  return {"cards-1",
          -6.3,
          {{"rarity", 1.0 / kLogSteps, 1},
           {"stuck", 1.0 / kShareSteps, 3.4},
           {"shortfall", 1.0 / kShareSteps, 1},
           {"swaps", 1.0 / kLogSteps, 0.1}}};
}

Rating rate(const Identity& identity, int32_t perfect, const Count& solutions) {
  constexpr size_t kSamples = 1024;
  const Problem& problem = identity.problem;
  Dice dice(identity.id);
  Dealer dealer(problem);
  Layout layout(problem);

  const Count layouts = problem.layouts();
  std::vector<int32_t> samples;
  samples.reserve(kSamples);
  if (!problem.long_hand && layouts <= 2 * kSamples) {
    const std::span<const Kind> any = dealer.deal(dice);
    std::vector<Kind> cards(any.begin(), any.end());
    std::ranges::sort(cards);
    do {
      samples.push_back(layout.score_of(cards));
    } while (std::ranges::next_permutation(cards).found);
  } else {
    while (samples.size() < kSamples) samples.push_back(layout.score_of(dealer.deal(dice)));
  }
  int64_t points_to_gain = 0;
  for (int32_t& score : samples) {
    score = std::min(score, perfect);  // which may be unproven
    points_to_gain += int64_t{perfect} - score;
  }
  sort_scores(samples);
  const Climbs climbs = climb(problem, layout, dealer, dice, perfect);

  Rating rating{.medals =
                    Medals{score_of_best(samples, kPassShare), score_of_best(samples, kGoodShare), perfect}};
  rating.features[kRarity] = log_byte(std::max<int64_t>(0, log_of(layouts) - log_of(solutions)), kLogOne);
  rating.features[kStuck] = share_byte(climbs.stuck, climbs.players);
  rating.features[kShortfall] =
      share_byte(climbs.points_short * std::ssize(samples), points_to_gain * climbs.players);
  rating.features[kSwaps] = log_byte(climbs.swaps, climbs.players);
  return rating;
}

}  // namespace levelmill::cards
