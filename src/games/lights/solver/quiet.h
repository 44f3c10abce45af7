// Quiet patterns: sets of presses that change nothing that the goal binds. A level's solutions are any one of
// them plus each quiet pattern: a coset, in which the methods look for the lightest words.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "base/budget.h"
#include "base/count.h"
#include "games/lights/rules.h"

namespace levelmill::lights {

// Thrown by preparations that a budget cuts short.
struct OutOfBudget {};

// Counts what a preparation allocates, before it does.
class MemoryCounter {
 public:
  explicit MemoryCounter(uint64_t limit) : limit_(limit) {}

  // Throws OutOfBudget past the limit.
  void add(uint64_t bytes) {
    if (bytes > limit_ - bytes_) throw OutOfBudget{};
    bytes_ += bytes;
  }
  uint64_t bytes() const { return bytes_; }

 private:
  uint64_t limit_;
  uint64_t bytes_ = 0;
};

// Work is counted in steps of about a nanosecond. This much is beyond any method's reach.
inline constexpr uint64_t kOutOfReach = uint64_t{1} << 41;

constexpr uint64_t capped_product(uint64_t a, uint64_t b) {
  return static_cast<uint64_t>(std::min<__uint128_t>(__uint128_t{a} * b, kOutOfReach));
}

struct QuietPattern {
  Digits presses;  // padded as the kernels want
  int radix = 2;
  size_t first = 0;  // its first and last non-zero positions
  size_t last = 0;
};

// Every quiet pattern is in exactly one way a sum of c * pattern with 0 <= c < radix. `first` rises strictly.
struct QuietBasis {
  int modulus = 2;
  size_t length = 0;
  std::vector<QuietPattern> patterns;

  // Whether `first`, `last` and `radix` describe every pattern, and `first` rises strictly. For assertions.
  bool is_triangular() const;
  // How many quiet patterns there are, or kOutOfReach.
  uint64_t size() const;
  // Adds to `word` the patterns from `from` on, taking their factors from the digits of `index`.
  void add_combination(uint64_t index, size_t from, Digits& word) const;
};

// What a method has found in a coset.
struct Lightest {
  Digits word;
  int weight = 0;
  int bound = 0;  // no word is lighter
  Count count = 1;
  bool wants_count = true;  // else a method may stop once `bound` meets `weight`
  bool wants_word = true;   // else, where no count is wanted, a method may leave `word` as it was
  int floor = 0;            // a method may stop, with nothing proven, once `weight` is under it
  bool counted = false;     // `weight` is the least, and `count` words have it; else `count` is a lower bound
};

int weight_of(std::span<const uint8_t> word);

}  // namespace levelmill::lights
