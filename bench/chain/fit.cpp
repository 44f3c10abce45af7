// Fits the weights of chain-2 to the players of fitting_players.h, and prints them.
//
// Ranks do not fix a scale, so `trial_and_error` keeps the weight 1. A grid search gives `hardest` and
// `what_if_work` the weights with the best mean rank correlation, over all players and kinds of level. The
// bias is then the highest that rates every level that forced links solve under 80.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <numeric>

#include "bench/chain/fitting_players.h"
#include "bench/chain/sets.h"
#include "games/chain/features.h"
#include "rating/rank_correlation.h"

namespace levelmill::chain {
namespace {

// Other levels than those that judge the model. Each has one solution, so that no guess is a free choice.
constexpr const char* kKinds[] = {"size = [4, 5]", "size = [5, 5]\nshapes = 5\ncolours = 4", "size = [4, 6]",
                                  "size = [6, 6]\npieces = [12, 26]"};
constexpr size_t kLevels = 400;
constexpr int kSessions = 32;
constexpr size_t kPlayers = fitting::kPlayers.size();

constexpr int kLeastHardestTenths = 20;  // by design: twice the next weight
constexpr int kMostHardestTenths = 80;
constexpr int kMostWorkHundredths = 30;

struct Sample {
  std::vector<Features> features;
  std::array<std::vector<double>, kPlayers> failures;
};

// The generator is given chain-1, so the levels do not depend on the weights being fitted.
Sample sample_of(const char* keys) {
  Sample sample;
  Random random(1);
  for (const StoredLevel& stored : BenchSet(keys, {1, 1}, {}, luck_model()).levels(kLevels)) {
    sample.features.push_back(stored.level->rate(stored.answer, RatingDepth::reasoned).features);
    const fitting::Puzzle puzzle{Table(stored.level->keys())};
    for (size_t player = 0; player < kPlayers; ++player) {
      double& failures = sample.failures[player].emplace_back();
      for (int session = 0; session < kSessions; ++session)
        failures += fitting::kPlayers[player](puzzle, random) ? 0 : 1;
    }
  }
  return sample;
}

std::vector<Feature> weighted(double hardest, double what_if_work) {
  std::vector<Feature> features = reasoning_model().features();
  std::ranges::find(features, "hardest", &Feature::name)->weight = hardest;
  std::ranges::find(features, "what_if_work", &Feature::name)->weight = what_if_work;
  return features;
}

// Each player's rank correlation with the weighted sum, as a mean over the samples.
std::array<double, kPlayers> agreement(const std::vector<Feature>& features,
                                       std::span<const Sample> samples) {
  std::array<double, kPlayers> means{};
  for (const Sample& sample : samples) {
    std::vector<double> sums;
    sums.reserve(sample.features.size());
    for (const Features& bytes : sample.features) {
      double& sum = sums.emplace_back();
      for (size_t f = 0; f < features.size(); ++f) sum += features[f].weight * features[f].step * bytes[f];
    }
    for (size_t player = 0; player < kPlayers; ++player)
      means[player] += rank_correlation(sums, sample.failures[player]) / static_cast<double>(samples.size());
  }
  return means;
}

void fit() {
  std::vector<Sample> samples;
  for (const char* keys : kKinds) samples.push_back(sample_of(keys));

  std::vector<Feature> best;
  double best_total = 0;
  for (int hardest = kLeastHardestTenths; hardest <= kMostHardestTenths; hardest += 2) {
    for (int work = 0; work <= kMostWorkHundredths; ++work) {
      std::vector<Feature> features = weighted(hardest / 10.0, work / 100.0);
      const std::array<double, kPlayers> means = agreement(features, samples);
      if (const double total = std::accumulate(means.begin(), means.end(), 0.0); total > best_total) {
        best_total = total;
        best = std::move(features);
      }
    }
  }
  int bias = 0;  // in twentieths
  while (Model("", bias / 20.0, best).difficulty(most_with_forced_links()) >= 80) --bias;

  for (const Feature& feature : best) {
    if (feature.weight != 0) fmt::print("{:<20}{:>8.2f}\n", feature.name, feature.weight);
  }
  fmt::print("{:<20}{:>8.2f}\n", "bias", bias / 20.0);
  fmt::print("rank correlation with each player: {:.2f}\n", fmt::join(agreement(best, samples), ", "));
}

}  // namespace
}  // namespace levelmill::chain

int main() { levelmill::chain::fit(); }
