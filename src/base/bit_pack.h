// Small numbers packed into a row's bytes. Number i takes bits i * width and up, and bit 0 is the lowest bit
// of byte 0: NumPy's unpackbits(bitorder="little").
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace levelmill {

constexpr size_t packed_bytes(size_t numbers, int width) { return (numbers * width + 7) / 8; }

// The bits that it fills are zero beforehand.
constexpr void put_packed(std::span<uint8_t> bytes, size_t index, int width, unsigned value) {
  for (int b = 0; b < width; ++b) {
    const size_t bit = index * width + b;
    bytes[bit / 8] |= static_cast<uint8_t>((value >> b & 1) << (bit % 8));
  }
}

// Bits past the end read as zero.
constexpr unsigned get_packed(std::span<const uint8_t> bytes, size_t index, int width) {
  unsigned value = 0;
  for (int b = 0; b < width; ++b) {
    const size_t bit = index * width + b;
    if (bit / 8 < bytes.size()) value |= (bytes[bit / 8] >> (bit % 8) & 1U) << b;
  }
  return value;
}

}  // namespace levelmill
