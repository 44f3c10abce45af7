// The difficulty that a campaign should have at each of its levels.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/range.h"

namespace levelmill {

inline constexpr int kTopDifficulty = 100;
inline constexpr int64_t kMaxCampaign = 1'000'000'000;

class Curve {
 public:
  // As docs/curating.md spells it. Throws InputError.
  explicit Curve(std::string_view text = "ramp");

  // At `place`, from 0, of `count` levels. A curve that names no difficulties runs through `supply`.
  int target(uint64_t place, uint64_t count, Range supply) const;

 private:
  enum class Shape : uint8_t { ramp, sawtooth, cycle, points };

  Shape shape_ = Shape::points;
  std::vector<int> values_;
  std::vector<int64_t> places_;  // of the points, from 0; none where they are evenly spaced
  uint64_t tooth_ = 0;           // its length, where given
};

}  // namespace levelmill
