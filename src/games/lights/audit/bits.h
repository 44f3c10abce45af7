#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <span>

namespace levelmill::lights::audit {

// A set of cells. Cell c is bit c % 64 of word c / 64, as in a pack's row.
template <size_t kWords>
struct Bits {
  std::array<uint64_t, kWords> words{};

  // False where the row has a bit that the words cannot hold.
  bool read(std::span<const uint8_t> row) {
    const size_t size = std::min(row.size(), sizeof words);
    words = {};
    std::memcpy(words.data(), row.data(), size);
    return std::ranges::all_of(row.subspan(size), [](uint8_t byte) { return byte == 0; });
  }

  bool has(size_t cell) const { return (words[cell / 64] >> cell % 64 & 1) != 0; }
  void flip(size_t cell) { words[cell / 64] ^= uint64_t{1} << cell % 64; }
  bool any() const {
    uint64_t all = 0;
    for (const uint64_t word : words) all |= word;
    return all != 0;
  }
  int count() const {
    int total = 0;
    for (const uint64_t word : words) total += std::popcount(word);
    return total;
  }
  // It is not empty.
  size_t lowest() const {
    size_t w = 0;
    while (w + 1 < kWords && words[w] == 0) ++w;
    return 64 * w + std::countr_zero(words[w]);
  }
  template <class Visit>
  void for_each(Visit visit) const {
    for (size_t w = 0; w < kWords; ++w) {
      for (uint64_t rest = words[w]; rest != 0; rest &= rest - 1) visit(64 * w + std::countr_zero(rest));
    }
  }

  friend Bits operator^(Bits a, const Bits& b) {
    for (size_t w = 0; w < kWords; ++w) a.words[w] ^= b.words[w];
    return a;
  }
  friend Bits operator&(Bits a, const Bits& b) {
    for (size_t w = 0; w < kWords; ++w) a.words[w] &= b.words[w];
    return a;
  }
  friend Bits operator|(Bits a, const Bits& b) {
    for (size_t w = 0; w < kWords; ++w) a.words[w] |= b.words[w];
    return a;
  }
  Bits without(const Bits& other) const { return *this ^ (*this & other); }
  bool operator==(const Bits&) const = default;
};

}  // namespace levelmill::lights::audit
