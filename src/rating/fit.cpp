#include "rating/fit.h"

#include <Eigen/Cholesky>
#include <algorithm>
#include <cmath>

#include "rating/rank_correlation.h"

namespace levelmill {
namespace {

using Matrix = Eigen::MatrixXd;
using Vector = Eigen::VectorXd;

// Prior variances, in logits squared. A weight's is for a change of one standard deviation in its feature.
constexpr double kWeightVariance = 1;
constexpr double kBiasVariance = 100;
constexpr double kLevelVariance = 4;
constexpr double kFirstSkillVariance = 1;

constexpr int kMaxSteps = 200;
constexpr double kTolerance = 1e-5;
constexpr int kRaschSweeps = 60;

double logistic(double logit) { return 1 / (1 + std::exp(-logit)); }

// The levels' features, centred and scaled, after a column of ones; and the old model in those terms.
struct Design {
  Design(const Playtest& playtest, const Model& old) {
    const auto count = static_cast<Eigen::Index>(old.features().size());
    values.setOnes(static_cast<Eigen::Index>(playtest.levels.size()), count + 1);
    mean.setZero(count + 1);
    scale.setOnes(count + 1);
    prior.setConstant(count + 1, old.bias());
    for (Eigen::Index f = 1; f <= count; ++f) {
      const Feature& feature = old.features()[f - 1];
      for (Eigen::Index level = 0; level < values.rows(); ++level)
        values(level, f) = playtest.levels[level][f - 1];
      const double middle = values.col(f).mean();
      values.col(f).array() -= middle;
      const double deviation = std::sqrt(values.col(f).squaredNorm() / static_cast<double>(values.rows()));
      if (deviation > 0) values.col(f) /= deviation;
      mean[f] = middle * feature.step;
      scale[f] = deviation * feature.step;
      prior[f] = feature.weight * scale[f];
      prior[0] += feature.weight * mean[f];
    }
  }

  Matrix values;
  Vector mean;
  Vector scale;  // 0 for a feature that does not vary
  Vector prior;
};

struct Estimate {
  Vector weights;
  Vector skills;
  Matrix covariance;  // of the weights
};

// Newton's method on the posterior. Skills touch only the weights, never each other, so they are eliminated
// first and a step costs time in proportion to the trials. Their variance is estimated along the way.
Estimate estimate(const Design& design, std::span<const Trial> trials, size_t players) {
  const Matrix& x = design.values;
  Vector precision = Vector::Constant(x.cols(), 1 / kWeightVariance);
  precision[0] = 1 / kBiasVariance;
  Estimate result{Vector::Zero(x.cols()), Vector::Zero(static_cast<Eigen::Index>(players)), {}};
  Vector& skills = result.skills;
  double skill_variance = kFirstSkillVariance;
  for (int step = 0; step < kMaxSteps; ++step) {
    const Vector logits = x.lazyProduct(result.weights);
    Vector gradient = precision.cwiseProduct(design.prior - result.weights);
    Vector skill_gradient = -skills / skill_variance;
    Vector skill_curvature = Vector::Constant(skills.size(), 1 / skill_variance);
    Vector level_curvature = Vector::Zero(x.rows());
    Matrix coupling = Matrix::Zero(x.cols(), skills.size());
    for (const Trial& trial : trials) {
      const double chance = logistic(logits[trial.level] - skills[trial.player]);
      const double surprise = (trial.failed ? 1 : 0) - chance;
      const double curvature = chance * (1 - chance);
      gradient += surprise * x.row(trial.level).transpose();
      skill_gradient[trial.player] -= surprise;
      skill_curvature[trial.player] += curvature;
      level_curvature[trial.level] += curvature;
      coupling.col(trial.player) -= curvature * x.row(trial.level).transpose();
    }
    const Matrix eliminated = coupling * skill_curvature.cwiseInverse().asDiagonal();
    const Matrix weighted = level_curvature.asDiagonal() * x;
    Matrix hessian = x.transpose().lazyProduct(weighted) - eliminated.lazyProduct(coupling.transpose());
    hessian.diagonal() += precision;
    result.covariance = hessian.llt().solve(Matrix::Identity(x.cols(), x.cols()));

    gradient -= eliminated.lazyProduct(skill_gradient);
    const Vector move = result.covariance.lazyProduct(gradient);
    const Vector skill_move =
        (skill_gradient - coupling.transpose().lazyProduct(move)).cwiseQuotient(skill_curvature);
    // Far from the answer a whole step can overshoot.
    const double length = std::max(move.cwiseAbs().maxCoeff(), skill_move.cwiseAbs().maxCoeff());
    result.weights += move / std::max(length, 1.0);
    skills += skill_move / std::max(length, 1.0);
    if (length < kTolerance) break;
    // One imagined player keeps the variance off 0 where there are few real ones.
    skill_variance = (kFirstSkillVariance + skills.squaredNorm() + skill_curvature.cwiseInverse().sum()) /
                     static_cast<double>(players + 1);
  }
  return result;
}

// How hard each level proved, by a Rasch model. It sees no features, so it favours neither model.
std::vector<double> observed_difficulties(const Playtest& playtest) {
  std::vector<double> levels(playtest.levels.size());
  std::vector<double> weaknesses(playtest.players);
  const auto improve = [&](std::vector<double>& values, uint32_t Trial::* owner) {
    std::vector<double> gradient(values.size());
    std::vector<double> curvature(values.size());
    for (const Trial& trial : playtest.trials) {
      const double chance = logistic(levels[trial.level] + weaknesses[trial.player]);
      gradient[trial.*owner] += (trial.failed ? 1 : 0) - chance;
      curvature[trial.*owner] += chance * (1 - chance);
    }
    for (size_t i = 0; i < values.size(); ++i) {
      const double move = (gradient[i] - values[i] / kLevelVariance) / (curvature[i] + 1 / kLevelVariance);
      values[i] += std::clamp(move, -1.0, 1.0);
    }
  };
  for (int sweep = 0; sweep < kRaschSweeps; ++sweep) {
    improve(weaknesses, &Trial::player);
    improve(levels, &Trial::level);
  }
  // Levels that fared alike must tie, whatever the order of the sums.
  for (double& level : levels) level = std::round(level / kTolerance);
  return levels;
}

}  // namespace

Fit fit_model(const Playtest& playtest, const Model& old, std::string name) {
  const Design design(playtest, old);
  const Estimate found = estimate(design, playtest.trials, playtest.players);
  std::vector<Feature> features = old.features();
  std::vector<double> errors(features.size(), HUGE_VAL);
  double bias = found.weights[0];
  for (Eigen::Index f = 1; f < found.weights.size(); ++f) {
    Feature& feature = features[f - 1];
    if (design.scale[f] > 0) {
      const double limit = Model::kMaxWeight / feature.step;
      feature.weight = std::clamp(found.weights[f] / design.scale[f], -limit, limit);
      errors[f - 1] = std::sqrt(found.covariance(f, f)) / design.scale[f];
    }
    bias -= feature.weight * design.mean[f];
  }
  return {
      Model(std::move(name), std::clamp(bias, -Model::kMaxWeight, Model::kMaxWeight), std::move(features)),
      std::move(errors),
      {found.skills.begin(), found.skills.end()}};
}

Validation cross_validate(const Playtest& playtest, const Model& old) {
  const Design design(playtest, old);
  const size_t levels = playtest.levels.size();
  std::vector<double> old_logits(levels);
  std::vector<double> new_logits(levels);
  for (size_t fold = 0; fold < std::min(kFolds, levels); ++fold) {
    std::vector<Trial> others = playtest.trials;
    std::erase_if(others, [&](const Trial& trial) { return trial.level % kFolds == fold; });
    Vector weights = estimate(design, others, playtest.players).weights;
    // A bias ranks nothing, and each fold's leans away from the levels that it left out.
    weights[0] = 0;
    for (size_t level = fold; level < levels; level += kFolds) {
      const auto row = design.values.row(static_cast<Eigen::Index>(level));
      old_logits[level] = row.dot(design.prior);
      new_logits[level] = row.dot(weights);
    }
  }
  const std::vector<double> observed = observed_difficulties(playtest);
  return {rank_correlation(old_logits, observed), rank_correlation(new_logits, observed)};
}

}  // namespace levelmill
