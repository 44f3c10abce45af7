#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

namespace levelmill::lights::ordered {

// A set of numbers under 64 * Words: a bitboard.
template <size_t Words>
struct Bits {
  std::array<uint64_t, Words> words{};

  bool test(size_t bit) const { return (words[word_of(bit)] >> bit % 64 & 1) != 0; }
  void set(size_t bit) { words[word_of(bit)] |= uint64_t{1} << bit % 64; }
  void reset(size_t bit) { words[word_of(bit)] &= ~(uint64_t{1} << bit % 64); }

  bool any() const {
    uint64_t all = 0;
    for (const uint64_t word : words) all |= word;
    return all != 0;
  }
  int count() const {
    int bits = 0;
    for (const uint64_t word : words) bits += std::popcount(word);
    return bits;
  }
  // Of a set that is not empty.
  size_t first() const {
    size_t word = 0;
    while (word + 1 < Words && words[word] == 0) ++word;
    return 64 * word + std::countr_zero(words[word]);
  }
  size_t pop_first() {
    const size_t bit = first();
    words[word_of(bit)] &= words[word_of(bit)] - 1;
    return bit;
  }

  Bits& operator&=(const Bits& other) {
    for (size_t i = 0; i < Words; ++i) words[i] &= other.words[i];
    return *this;
  }
  Bits& operator|=(const Bits& other) {
    for (size_t i = 0; i < Words; ++i) words[i] |= other.words[i];
    return *this;
  }
  Bits& operator^=(const Bits& other) {
    for (size_t i = 0; i < Words; ++i) words[i] ^= other.words[i];
    return *this;
  }
  Bits operator~() const {
    Bits result;
    for (size_t i = 0; i < Words; ++i) result.words[i] = ~words[i];
    return result;
  }
  friend Bits operator&(Bits a, const Bits& b) { return a &= b; }
  friend Bits operator|(Bits a, const Bits& b) { return a |= b; }
  friend Bits operator^(Bits a, const Bits& b) { return a ^= b; }

 private:
  static constexpr size_t word_of(size_t bit) { return Words == 1 ? 0 : bit / 64; }
};

}  // namespace levelmill::lights::ordered
