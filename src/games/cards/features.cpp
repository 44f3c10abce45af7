#include "games/cards/features.h"

#include <algorithm>

#include "base/fixed_log.h"
#include "games/cards/dealer.h"
#include "games/cards/layout.h"
#include "games/cards/legal_layouts.h"

namespace levelmill::cards {
namespace {

enum FeatureIndex : uint8_t { kRarity, kStuck, kShortfall, kSwaps };
constexpr int kLogSteps = 16;  // of a logarithm's byte, for each unit
constexpr int kShareSteps = 250;

// The shares of layouts that earn a medal, in thousandths.
constexpr int64_t kPassShare = 130;
constexpr int64_t kGoodShare = 50;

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

// How many times longer a move takes than with a few small areas, as a divisor for the work of a rating.
int slowness_of(const Problem& problem) {
  constexpr size_t kQuickPlaces = 32;
  constexpr size_t kQuickConnectedCells = 128;
  size_t places = 0;
  for (const Neighbourhood& area : problem.areas)
    places += std::min<size_t>(area.most_places(), problem.cells.size());
  const size_t connected =
      std::ranges::count_if(problem.scorings, [](const Scoring& s) { return s.connected != Connected::no; });
  return static_cast<int>(1 + places / kQuickPlaces +
                          connected * problem.cells.size() / kQuickConnectedCells);
}

// Each player starts from the random layout that `deal` gives, and tries every swap in turn, again and again,
// making those that gain. Every other one also makes those that change nothing, for a few rounds.
template <class AnyLayout, class Deal>
Climbs climb(const Problem& problem, AnyLayout& layout, Deal deal, Dice& dice, int32_t perfect) {
  constexpr int kMostPlayers = 32;
  constexpr int kLeastPlayers = 4;
  const int swaps_to_try =
      std::max(kLeastPlayers, (1 << 15) / slowness_of(problem));  // by all players in one round
  const size_t longest_round = swaps_to_try / kLeastPlayers;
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
  Climbs climbs{std::clamp<int64_t>(swaps_to_try / (std::ssize(swaps) + 1), kLeastPlayers, kMostPlayers)};
  for (int player = 0; player < climbs.players; ++player) {
    layout.deal(deal(player));
    if (player % 4 == 0) dice.shuffle(swaps);
    const int level_rounds = player % 2 == 0 ? kLevelRounds : 0;
    size_t refused = 0;  // swaps in a row. Once the whole list is refused, no later round would differ
    for (int round = 0; round < kMostRounds && layout.score() < perfect; ++round) {
      const int32_t start = layout.score();
      // On a large board a round takes the next part of the list.
      const size_t length = std::min(swaps.size(), longest_round);
      for (const auto& [first, second] :
           std::span(swaps).subspan(round * length % (swaps.size() - length + 1), length)) {
        const int32_t before = layout.score();
        if (length == swaps.size() && refused++ >= length) break;
        if (!layout.swap_if(first, second, round < level_rounds ? 0 : 1)) continue;
        refused = 0;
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

// What the rating is made from.
struct Observed {
  std::vector<int32_t> scores;  // of random legal layouts
  int64_t log_layouts = 0;      // log2 of all the legal ones, times kLogOne
  Climbs climbs;
};

Observed observe_all_legal(const Problem& problem, Dice& dice, int32_t perfect) {
  constexpr int kSamples = 1024;
  constexpr int kLeastSamples = 128;
  Dealer dealer(problem);
  Layout layout(problem);
  Observed seen{{}, dealer.log_layouts(dice)};
  seen.scores.reserve(kSamples);
  if (!problem.long_hand && seen.log_layouts <= 12 * kLogOne && problem.layouts() <= 2 * kSamples) {
    const std::span<const Kind> any = dealer.deal(dice);
    std::vector<Kind> cards(any.begin(), any.end());
    std::ranges::sort(cards);
    do {
      seen.scores.push_back(layout.score_of(cards));
    } while (std::ranges::next_permutation(cards).found);
  } else {
    const size_t samples = std::clamp(4 * kSamples / slowness_of(problem), kLeastSamples, kSamples);
    while (seen.scores.size() < samples) seen.scores.push_back(layout.score_of(dealer.deal(dice)));
  }
  seen.climbs = climb(problem, layout, [&](int) { return dealer.deal(dice); }, dice, perfect);
  return seen;
}

Observed observe_constrained(const Identity& identity, Dice& dice, int32_t perfect) {
  const Problem& problem = identity.problem;
  const int64_t log_layouts = Dealer(problem).log_layouts(dice);
  LegalSample sample = sample_legal_layouts(problem, log_layouts, slowness_of(problem), identity.id);
  // Where no legal layout turns up, to find one at all is the task, and every player fails at it.
  if (sample.scores.empty()) return {{perfect}, log_layouts, {.players = 1, .stuck = 1}};
  LegalLayout layout(problem);
  const auto deal = [&](int player) -> std::span<const Kind> {
    return sample.layouts[player % sample.layouts.size()];
  };
  return {std::move(sample.scores), sample.log_count, climb(problem, layout, deal, dice, perfect)};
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
  Dice dice(identity.id);
  auto [samples, log_layouts, climbs] = identity.problem.all_legal()
                                            ? observe_all_legal(identity.problem, dice, perfect)
                                            : observe_constrained(identity, dice, perfect);
  int64_t points_to_gain = 0;
  for (int32_t& score : samples) {
    score = std::min(score, perfect);  // which may be unproven
    points_to_gain += int64_t{perfect} - score;
  }
  sort_scores(samples);

  Rating rating{.medals =
                    Medals{score_of_best(samples, kPassShare), score_of_best(samples, kGoodShare), perfect}};
  rating.features[kRarity] = log_byte(std::max<int64_t>(0, log_layouts - log_of(solutions)), kLogOne);
  rating.features[kStuck] = share_byte(climbs.stuck, climbs.players);
  rating.features[kShortfall] =
      share_byte(climbs.points_short * std::ssize(samples), points_to_gain * climbs.players);
  rating.features[kSwaps] = log_byte(climbs.swaps, climbs.players);
  return rating;
}

}  // namespace levelmill::cards
