// Fits the weights of lights-2 to the players of fitting_players.h, and prints them.
//
// It is ridge regression of the log-odds of failing on the features, each scaled to a standard deviation
// of 1. The hardest technique's weight is set by design, and no other may reach it.
#include <fmt/format.h>
#include <tbb/parallel_for.h>

#include <numeric>

#include "bench/lights/fitting_players.h"
#include "bench/lights/samples.h"

namespace levelmill::lights {
namespace {

// Other levels than those that judge the model, and mostly other boards.
constexpr uint64_t kFirstBlock = 1 << 20;
constexpr Kind kKinds[] = {{"size = [5, 5]", {1, 12}, 500},
                           {"size = [6, 8]", {1, 14}, 600},
                           {"size = [7, 7]\nsymmetry = 'any'", {2, 14}, 400},
                           {"grid = 'hex'\nradius = 4", {1, 10}, 400},
                           {"grid = 'hex'\nradius = 3\ngoal = 'trap'\nmonsters = 2", {1, 5}, 300},
                           {"grid = 'hex'\nradius = 4\ngoal = 'trap'\nmonsters = 4", {2, 9}, 800}};
constexpr int kPlays = 16;

constexpr std::string_view kHeaviest = "hardest_technique";
constexpr double kHeaviestWeight = 0.7;
constexpr double kMostOtherWeight = 0.9 * kHeaviestWeight;
constexpr double kRidge = 0.003;
constexpr int kSweeps = 500;
// People solve far longer levels than these players do, so the fitted log-odds are flattened and lowered.
constexpr double kFlattening = 0.6;
constexpr double kLowering = 0.4;

struct Column {
  std::vector<double> values;  // less their mean
  double mean = 0;
  double deviation = 0;

  explicit Column(std::vector<double> raw) : values(std::move(raw)) {
    mean = std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
    for (double& value : values) value -= mean;
    deviation = std::sqrt(covariance(*this));
  }

  double covariance(const Column& other) const {
    return std::inner_product(values.begin(), values.end(), other.values.begin(), 0.0) /
           static_cast<double>(values.size());
  }
};

Column log_odds_of_failing(const std::vector<Sampled>& levels) {
  std::vector<double> odds(levels.size());
  tbb::parallel_for(size_t{0}, levels.size(), [&](size_t i) {
    Random random(i);
    double losses = 1;
    double wins = 1;
    for (const auto solves : fitting::kPlayers) {
      for (int play = 0; play < kPlays; ++play) ++(solves(levels[i].table, random) ? wins : losses);
    }
    odds[i] = std::log(losses / wins);
  });
  return Column(std::move(odds));
}

void fit() {
  const std::vector<Sampled> levels = sample_levels(kKinds, kFirstBlock);
  const std::vector<Feature>& features = game().models.back().features();
  const size_t first_reasoned = game().models.front().features().size();
  std::vector<Column> columns;
  for (size_t f = 0; f < features.size(); ++f) {
    std::vector<double> values(levels.size());
    for (size_t i = 0; i < levels.size(); ++i) values[i] = levels[i].features[f] * features[f].step;
    columns.emplace_back(std::move(values));
  }

  // By coordinate descent. Par, and what the explainer and the hasty plays count, never make a level easier.
  Column residual = log_odds_of_failing(levels);
  std::vector<double> weights(features.size());
  for (int sweep = 0; sweep < kSweeps; ++sweep) {
    for (size_t f = 0; f < features.size(); ++f) {
      const Column& column = columns[f];
      const double best = (residual.covariance(column) / column.deviation + weights[f]) / (1 + kRidge);
      const double least = f == 0 || f >= first_reasoned ? 0 : -kMostOtherWeight;
      const double weight =
          features[f].name == kHeaviest ? kHeaviestWeight : std::clamp(best, least, kMostOtherWeight);
      for (size_t i = 0; i < levels.size(); ++i)
        residual.values[i] -= (weight - weights[f]) * column.values[i] / column.deviation;
      weights[f] = weight;
    }
  }

  double bias = kFlattening * residual.mean - kLowering;
  fmt::print("{:<20}{:>8}{:>26}\n", "feature", "weight", "for a standard deviation");
  for (size_t f = 0; f < features.size(); ++f) {
    const double weight = kFlattening * weights[f] / columns[f].deviation;
    bias -= weight * columns[f].mean;
    fmt::print("{:<20}{:>8.2f}{:>26.2f}\n", features[f].name, weight, kFlattening * weights[f]);
  }
  fmt::print("{:<20}{:>8.2f}\n", "bias", bias);
}

}  // namespace
}  // namespace levelmill::lights

int main() { levelmill::lights::fit(); }
