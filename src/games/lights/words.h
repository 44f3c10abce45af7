// Small boards as machine words: one bit a cell, or one byte a cell in vectors of 16.
#pragma once

#include <cstdint>
#include <cstring>

namespace levelmill::lights {

// std::popcount is a library call on the baseline target.
constexpr int count_ones(uint64_t word) {
  word -= word >> 1 & 0x5555555555555555;
  word = (word & 0x3333333333333333) + (word >> 2 & 0x3333333333333333);
  return static_cast<int>(((word + (word >> 4)) & 0x0F0F0F0F0F0F0F0F) * 0x0101010101010101 >> 56);
}

// One vector on every baseline target, so code that uses it needs no dispatch.
using ByteLanes = uint8_t __attribute__((vector_size(16)));

inline ByteLanes load_bytes(const uint8_t* first) {
  ByteLanes lanes;
  std::memcpy(&lanes, first, sizeof lanes);
  return lanes;
}

}  // namespace levelmill::lights
