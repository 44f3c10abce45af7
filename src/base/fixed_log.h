#pragma once

#include <bit>
#include <cstdint>

namespace levelmill {

inline constexpr int kLogOne = 1 << 16;

// log2(value) * kLogOne, rounded down, for value >= 1. Integer steps only, so it is the same on any
// processor.
constexpr int fixed_log2(uint64_t value) {
  const int whole = 63 - std::countl_zero(value);
  uint64_t mantissa = value << (63 - whole) >> 32;  // 1.31 fixed point, from 1 to under 2
  int result = whole;
  for (int bit = 1; bit < kLogOne; bit *= 2) {
    mantissa = mantissa * mantissa >> 31;
    const int carry = static_cast<int>(mantissa >> 32);
    mantissa >>= carry;
    result = result * 2 + carry;
  }
  return result;
}

}  // namespace levelmill
