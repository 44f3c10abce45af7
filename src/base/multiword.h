// Unsigned numbers of several 64-bit words, least significant first, for counting in inner loops.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace levelmill {

// sum += more, where `more` has no more words than `sum`. Says whether the sum overflowed.
constexpr bool add_words(std::span<uint64_t> sum, std::span<const uint64_t> more) {
  __uint128_t carry = 0;
  for (size_t word = 0; word < sum.size(); ++word, carry >>= 64) {
    carry += __uint128_t{sum[word]} + (word < more.size() ? more[word] : 0);
    sum[word] = static_cast<uint64_t>(carry);
  }
  return carry != 0;
}

}  // namespace levelmill
