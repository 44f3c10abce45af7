#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>

namespace levelmill {

// Whole numbers from low to high, both included. By default, all of them.
struct Range {
  int64_t low = std::numeric_limits<int64_t>::min();
  int64_t high = std::numeric_limits<int64_t>::max();

  constexpr bool contains(int64_t value) const { return low <= value && value <= high; }
  constexpr bool empty() const { return low > high; }
  constexpr bool unbounded() const { return *this == Range{}; }
  constexpr Range within(Range other) const { return {std::max(low, other.low), std::min(high, other.high)}; }
  constexpr bool operator==(const Range&) const = default;
};

}  // namespace levelmill
