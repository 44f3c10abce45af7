#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <span>

namespace levelmill::lights {

// Bit i is the lowest bit of codes[64 * word + i], or 0 past the end.
inline uint64_t parities(std::span<const int8_t> codes, size_t word) {
  // Takes bit 0 of byte i to bit 56 + i. No two terms of the product meet, so nothing carries.
  constexpr uint64_t kGather = 0x0102040810204080;
  constexpr uint64_t kLowBits = 0x0101010101010101;
  const int8_t* start = codes.data() + 64 * word;
  const size_t size = std::min<size_t>(codes.size() - 64 * word, 64);
  uint64_t bits = 0;
  size_t at = 0;
  for (; at + 8 <= size; at += 8) {
    uint64_t eight = 0;
    std::memcpy(&eight, start + at, sizeof eight);
    bits |= ((eight & kLowBits) * kGather >> 56) << at;
  }
  for (; at < size; ++at) bits |= static_cast<uint64_t>(start[at] & 1) << at;
  return bits;
}

}  // namespace levelmill::lights
