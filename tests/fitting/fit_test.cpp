#include "rating/fit.h"

#include <gtest/gtest.h>

#include <cmath>

#include "base/random.h"
#include "rating/rank_correlation.h"

namespace levelmill {
namespace {

// The last feature has the same value on every level.
Model model_of(double bias, double a, double b, double c) {
  return {"test", bias, {{"a", 1, a}, {"b", 0.25, b}, {"c", 0.01, c}, {"constant", 1, 0.125}}};
}

const Model kTruth = model_of(-2, 0.3, -0.4, 1.5);
const Model kWrong = model_of(0, -0.1, 0.2, 0);

struct Simulation {
  Playtest playtest;
  std::vector<double> skills;
};

// With `matched`, the better half of the players get the levels with a high first feature.
Simulation simulate(const Model& truth, size_t levels, size_t players, size_t trials, bool matched = false) {
  Random random(7);
  const auto uniform = [&] { return static_cast<double>(random.below(1 << 30)) / (1 << 30); };
  Simulation result{{.players = players}, {}};
  for (size_t level = 0; level < levels; ++level) {
    result.playtest.levels.push_back({static_cast<uint8_t>(random.below(12)),
                                      static_cast<uint8_t>(random.below(30)),
                                      static_cast<uint8_t>(random.below(200)), 4});
  }
  for (size_t player = 0; player < players; ++player) {
    result.skills.push_back(4 * (static_cast<double>(player) + 0.5) / static_cast<double>(players) - 2);
  }
  for (size_t trial = 0; trial < trials; ++trial) {
    const auto level = static_cast<uint32_t>(trial % levels);
    const Features& bytes = result.playtest.levels[level];
    const auto player = static_cast<uint32_t>(
        matched ? random.below(players / 2) + (bytes[0] >= 6 ? players / 2 : 0) : random.below(players));
    double logit = truth.bias() - result.skills[player];
    for (size_t f = 0; f < truth.features().size(); ++f) {
      logit += truth.features()[f].weight * truth.features()[f].step * bytes[f];
    }
    result.playtest.trials.push_back({player, level, uniform() < 1 / (1 + std::exp(-logit))});
  }
  return result;
}

void expect_recovered(const Fit& fit) {
  for (size_t f = 0; f < 3; ++f) {
    const double weight = kTruth.features()[f].weight;
    EXPECT_NEAR(fit.model.features()[f].weight, weight, 4 * fit.errors[f]) << f;
    EXPECT_LT(fit.errors[f], std::abs(weight) / 20) << f;
  }
}

TEST(Fit, RecoversKnownWeightsAndSkills) {
  const Simulation simulation = simulate(kTruth, 400, 40, 20000);
  const Fit fit = fit_model(simulation.playtest, kWrong, "new");
  expect_recovered(fit);
  EXPECT_NEAR(fit.model.bias(), kTruth.bias(), 0.2);
  EXPECT_GT(rank_correlation(fit.skills, simulation.skills), 0.98);
  EXPECT_NEAR(fit.skills.back(), simulation.skills.back(), 0.4);
}

TEST(Fit, IsNotFooledWhenTheBestPlayersGetTheHardestLevels) {
  expect_recovered(fit_model(simulate(kTruth, 400, 40, 40000, true).playtest, kWrong, "new"));
}

TEST(Fit, KeepsTheOldWeightOfAFeatureThatNeverVaries) {
  const Fit fit = fit_model(simulate(kTruth, 50, 4, 500).playtest, kWrong, "new");
  EXPECT_EQ(fit.model.features()[3].weight, 0.125);
  EXPECT_TRUE(std::isinf(fit.errors[3]));
}

TEST(Fit, StaysFiniteWhereAFeatureSeparatesTheOutcomes) {
  Playtest playtest = simulate(kTruth, 30, 2, 300).playtest;
  for (Trial& trial : playtest.trials) trial.failed = playtest.levels[trial.level][0] >= 6;
  const double weight = fit_model(playtest, kWrong, "new").model.features()[0].weight;
  EXPECT_GT(weight, 0.5);
  EXPECT_LT(weight, 5);
}

TEST(CrossValidation, PrefersTheFitToAWrongModel) {
  const Validation validation = cross_validate(simulate(kTruth, 200, 20, 6000).playtest, kWrong);
  EXPECT_GT(validation.new_correlation, 0.9);
  EXPECT_LT(validation.old_correlation, 0);
}

TEST(CrossValidation, FindsNothingInNoise) {
  const Validation validation =
      cross_validate(simulate(model_of(0, 0, 0, 0), 400, 20, 2000).playtest, kWrong);
  EXPECT_LT(validation.new_correlation, 0.15);
}

}  // namespace
}  // namespace levelmill
