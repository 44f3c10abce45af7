// Counter-based randomness: the same numbers on any machine and thread count.
// Use it, never std:: distributions or std::shuffle, for anything that decides a pack's content.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <utility>

#include "base/digest.h"

namespace levelmill {

// Philox 4x64-10: one independent sequence for each key and stream.
class Random {
 public:
  explicit Random(Digest key, uint64_t stream = 0) : key_(key), stream_(stream) {}
  explicit Random(uint64_t seed) : Random(Digest{seed, 0}) {}

  uint64_t next() {
    if (used_ == buffer_.size()) {
      fill(buffer_);
      used_ = 0;
    }
    return buffer_[used_++];
  }

  // From 0 to bound - 1, with a bias under bound / 2^64.
  uint64_t below(uint64_t bound) { return static_cast<uint64_t>((__uint128_t{next()} * bound) >> 64); }
  // Both included.
  int between(int low, int high) {
    return low + static_cast<int>(below(static_cast<uint64_t>(high - low) + 1));
  }

  template <class Items>
  const auto& pick(const Items& items) {
    return items[below(std::size(items))];
  }

  template <class Items>
  void shuffle(Items&& items) {
    for (size_t i = std::size(items); i > 1; --i) std::swap(items[i - 1], items[below(i)]);
  }

  // The quick way to draw many words.
  void fill(std::span<uint64_t> words);

 private:
  Digest key_;
  uint64_t stream_;
  uint64_t counter_ = 0;
  std::array<uint64_t, 16> buffer_{};
  size_t used_ = 16;
};

// A keyed permutation of 0 to size - 1, so that an enumeration cut short is still a fair sample.
class Permutation {
 public:
  Permutation(uint64_t size, Digest key);

  // Every step is a bijection on `mask_`; walking the cycle until it is back under `size_` keeps it one.
  uint64_t operator()(uint64_t index) const {
    do {
      for (const uint64_t key : keys_) {
        index = (index * (key | 1) + (key >> 32)) & mask_;
        index ^= index >> shift_;
      }
    } while (index >= size_);
    return index;
  }

 private:
  uint64_t size_;
  uint64_t mask_;
  int shift_;
  std::array<uint64_t, 3> keys_{};
};

}  // namespace levelmill
