// From a level's features to its difficulty.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace levelmill {

inline constexpr size_t kMaxFeatures = 16;

// A named number behind the difficulty. It is stored in one byte, and its value is that byte times `step`.
struct Feature {
  std::string_view name;
  double step = 1;
  double weight = 0;  // in the built-in model, for each unit of value
};

// The stored bytes, in the order of the game's features.
using Features = std::array<uint8_t, kMaxFeatures>;

// difficulty = 100 / (1 + exp(-(bias + sum of weight * value))), rounded: a player's chance of failing, in
// percent. It is worked out in integers, so that every processor agrees.
class Model {
 public:
  static constexpr double kMaxWeight = 1000;

  // Each weight times its step, and the bias, lie within kMaxWeight of 0.
  Model(std::string name, double bias, std::vector<Feature> features);

  const std::string& name() const { return name_; }
  double bias() const { return bias_; }
  const std::vector<Feature>& features() const { return features_; }

  // From 0 to 100. `bytes` holds at least features().size().
  uint8_t difficulty(std::span<const uint8_t> bytes) const {
    int64_t logit = fixed_bias_;
    for (size_t i = 0; i < features_.size(); ++i) logit += int64_t{fixed_weights_[i]} * bytes[i];
    return of_logit(logit);
  }
  // The same, unrolled, for a model of at most kCount features.
  template <size_t kCount>
  uint8_t difficulty_from_first(const Features& bytes) const {
    int64_t logit = fixed_bias_;
#pragma GCC unroll 16
    for (size_t i = 0; i < kCount; ++i) logit += int64_t{fixed_weights_[i]} * bytes[i];
    return of_logit(logit);
  }

 private:
  uint8_t of_logit(int64_t logit) const {
    const int64_t entry = (logit >> kEntryShift) + kEntries / 2;
    return (*curve_)[entry < 0 ? 0 : (entry >= kEntries ? kEntries - 1 : entry)];
  }

  static constexpr int kFractionBits = 20;
  static constexpr int kEntryShift = kFractionBits - 8;  // the curve has 256 entries for each unit of logit
  static constexpr int kEntries = 12 * 256;
  using Curve = std::array<uint8_t, kEntries>;
  static const Curve& logistic_curve();

  std::string name_;
  double bias_;
  std::vector<Feature> features_;
  int64_t fixed_bias_;
  std::array<int32_t, kMaxFeatures> fixed_weights_{};
  const Curve* curve_;
};

}  // namespace levelmill
