#include "rating/model.h"

#include <cassert>
#include <cmath>
#include <numbers>

#include "base/fixed_log.h"

namespace levelmill {

const Model::Curve& Model::logistic_curve() {
  static const Curve curve = [] {
    Curve result{};
    for (int difficulty = 1; difficulty <= 100; ++difficulty) {
      // The logit at which the chance passes difficulty - 1/2 percent.
      const int odds = fixed_log2(2 * difficulty - 1) - fixed_log2(201 - 2 * difficulty);
      const int64_t first = std::llround(odds * std::numbers::ln2 * 256 / kLogOne) + kEntries / 2;
      std::fill(result.begin() + first, result.end(), difficulty);
    }
    return result;
  }();
  return curve;
}

Model::Model(std::string name, double bias, std::vector<Feature> features)
    : name_(std::move(name)),
      bias_(bias),
      features_(std::move(features)),
      fixed_bias_(std::llround(std::ldexp(bias, kFractionBits))),
      curve_(&logistic_curve()) {
  assert(features_.size() <= kMaxFeatures);
  for (size_t i = 0; i < features_.size(); ++i) {
    fixed_weights_[i] = static_cast<int32_t>(
        std::llround(std::ldexp(features_[i].weight * features_[i].step, kFractionBits)));
  }
}

}  // namespace levelmill
