// Digits to and from the layout of base/bit_pack.h: with two states, eight at a time.
#pragma once

#include <cstring>
#include <span>

#include "base/bit_pack.h"

namespace levelmill::lights {

// `bytes` are zero beforehand.
inline void pack_digits(std::span<const uint8_t> digits, int width, std::span<uint8_t> bytes) {
  size_t cell = 0;
  for (uint64_t eight = 0; width == 1 && cell + 8 <= digits.size(); cell += 8) {
    std::memcpy(&eight, &digits[cell], sizeof eight);
    bytes[cell / 8] = static_cast<uint8_t>(eight * 0x0102040810204080 >> 56);  // byte i's bit lands on 56 + i
  }
  for (; cell < digits.size(); ++cell) put_packed(bytes, cell, width, digits[cell]);
}

// Bits past the end read as zero.
inline void unpack_digits(std::span<const uint8_t> bytes, int width, std::span<uint8_t> digits) {
  constexpr uint64_t kEachByte = 0x0101010101010101;
  size_t cell = 0;
  for (; width == 1 && cell + 8 <= digits.size() && cell / 8 < bytes.size(); cell += 8) {
    const uint64_t picked = bytes[cell / 8] * kEachByte & 0x8040201008040201;  // bit i, in byte i
    const uint64_t eight = (picked + 0x7F * kEachByte) >> 7 & kEachByte;
    std::memcpy(&digits[cell], &eight, sizeof eight);
  }
  for (; cell < digits.size(); ++cell) digits[cell] = static_cast<uint8_t>(get_packed(bytes, cell, width));
}

// For at most 64 digits of 0 or 1.
inline uint64_t pack_word(std::span<const uint8_t> digits) {
  uint64_t word = 0;
  pack_digits(digits, 1, {reinterpret_cast<uint8_t*>(&word), sizeof word});
  return word;
}

inline void unpack_word(uint64_t word, std::span<uint8_t> digits) {
  unpack_digits({reinterpret_cast<const uint8_t*>(&word), sizeof word}, 1, digits);
}

}  // namespace levelmill::lights
