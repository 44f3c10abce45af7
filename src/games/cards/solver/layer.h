// The states of a sweep between two steps, and what expanding them takes and gives.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "games/cards/solver/pass.h"

namespace levelmill::cards {

// A state is a run of words: a Head, `key_words` that hold its watchers, then `span` counts of `limbs` words
// each, for its score and those just above.
struct StateShape {
  size_t key_words = 0;
  size_t span = 1;
  size_t limbs = 1;

  size_t words() const { return 1 + key_words + span * limbs; }
};

struct Head {
  uint32_t window;
  int32_t score;
};

// States with the same cards left and the same last symbol.
struct Piece {
  uint64_t cards = 0;  // see CardCode
  const uint64_t* words = nullptr;
  uint32_t count = 0;
  uint32_t first = 0;  // the number of its first state within the layer
};

// All the states with the same cards left, by rising last symbol.
using Bucket = std::span<const Piece>;

inline size_t states_in(Bucket bucket) {
  size_t count = 0;
  for (const Piece& piece : bucket) count += piece.count;
  return count;
}

// Where the children with one symbol are written. It has room for them all.
struct Sink {
  uint64_t* words = nullptr;
  uint32_t* parents = nullptr;
  uint32_t count = 0;
};

// Which children of one bucket, with one symbol, can still reach the threshold.
struct Cutoff {
  static constexpr size_t kMostTables = 3;
  struct Table {
    const int16_t* values;  // by the parent's window / repeat
    int64_t least;
  };
  std::array<Table, kMostTables> tables;
  size_t count = 0;

  bool admits(uint32_t kept_window, int64_t score, Scale scale) const {
    for (size_t i = 0; i < count; ++i) {
      if (score * scale.up + tables[i].values[kept_window] * scale.down < tables[i].least) return false;
    }
    return true;
  }
};

// Division of a number under 2^31 by a fixed one, as a multiplication.
class Divisor {
 public:
  explicit Divisor(uint32_t by = 1) : factor_((uint64_t{1} << 63) / by + 1) {}
  uint32_t divide(uint32_t value) const {
    return static_cast<uint32_t>(__uint128_t{factor_} * (value << 1) >> 64);
  }

 private:
  uint64_t factor_;
};

// A count of one limb stops at kSaturated, and the sweep is then run again with more.
inline constexpr uint64_t kSaturated = UINT64_MAX;
inline uint64_t saturating_sum(uint64_t a, uint64_t b) { return a + b < a ? kSaturated : a + b; }

}  // namespace levelmill::cards
