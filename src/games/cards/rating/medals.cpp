#include "games/cards/rating/medals.h"

#include <algorithm>
#include <optional>

namespace levelmill::cards {
namespace {

// The shares of layouts that earn a medal, in thousandths.
constexpr int64_t kPassShare = 130;
constexpr int64_t kGoodShare = 50;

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

// The highest of `scores` under `limit`, if any.
std::optional<int32_t> best_under(std::span<const int32_t> scores, int64_t limit) {
  std::optional<int32_t> best;
  for (const int32_t score : scores) {
    if (score < limit) best = std::max(best.value_or(score), score);
  }
  return best;
}

// Of `scores` above `bar`, and `perfect`, the nearest to halfway between the two. The lower wins a tie.
int32_t halfway_up(std::span<const int32_t> scores, int32_t bar, int32_t perfect) {
  const auto rank = [&](int32_t score) {
    return std::pair(std::abs(2 * int64_t{score} - bar - perfect), score);
  };
  int32_t nearest = perfect;
  for (const int32_t score : scores) {
    if (score > bar && rank(score) < rank(nearest)) nearest = score;
  }
  return nearest;
}

}  // namespace

Medals medals_by_shares(std::vector<int32_t> samples, int32_t perfect) {
  sort_scores(samples);
  return {score_of_best(samples, kPassShare), score_of_best(samples, kGoodShare), perfect};
}

Medals medals_by_play(const Plays& plays, std::vector<int32_t> dealt, std::span<const int32_t> seen,
                      int32_t perfect) {
  std::vector<int32_t> all;
  all.reserve(plays.scores.size() + dealt.size() + seen.size());
  all.insert(all.end(), plays.scores.begin(), plays.scores.end());
  all.insert(all.end(), dealt.begin(), dealt.end());
  // A greedy player who is perfect has been lucky, and then the best of the other plays sets the bar.
  const std::optional<int32_t> bar = best_under(all, perfect);
  all.insert(all.end(), seen.begin(), seen.end());
  const bool by_recipe = std::ranges::count(plays.by_recipes(), perfect) > 0;
  const int32_t good =
      bar && !by_recipe ? halfway_up(all, *bar, perfect) : best_under(all, perfect).value_or(perfect);

  sort_scores(dealt);
  int32_t usual = score_of_best(dealt, kPassShare);
  if (std::vector<int32_t> greedy(plays.by_greedy().begin(), plays.by_greedy().end()); !greedy.empty()) {
    std::ranges::sort(greedy, std::greater());
    usual = std::max(usual, greedy[greedy.size() / 2]);
  }
  return {usual < good ? usual : best_under(all, good).value_or(good), good, perfect};
}

}  // namespace levelmill::cards
