// The peak of a Walsh-Hadamard spectrum that is too long to hold, one cache-sized block at a time.
#pragma once

#include <climits>
#include <cstdint>
#include <span>

namespace levelmill::kernels {

// The spectrum at u is the sum of every term's `amount`, negated where u & signature has odd parity.
struct WalshTerm {
  uint64_t signature = 0;
  int16_t amount = 0;  // the magnitudes of all amounts sum to under 2^15
};

struct WalshPeak {
  int height = INT_MIN;
  uint64_t count = 0;  // how many u reach it
  uint64_t first = 0;  // the least of them
};

inline constexpr int kWalshBlockBits[] = {7, 10, 13};

// Over u from first_block << block_bits, for `blocks` blocks. `block_bits` is one of kWalshBlockBits.
WalshPeak walsh_peak(std::span<const WalshTerm> terms, int block_bits, uint64_t first_block, uint64_t blocks);

}  // namespace levelmill::kernels
