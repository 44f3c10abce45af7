#include "kernels/fletcher.h"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/fletcher.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace levelmill::kernels::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

// The same residue modulo 65535, and 0 only for 0.
HWY_INLINE uint64_t fold(uint64_t sum) { return sum == 0 ? 0 : (sum - 1) % 65535 + 1; }
HWY_INLINE uint32_t swap_bytes(uint64_t sum) { return __builtin_bswap16(static_cast<uint16_t>(sum)); }

// Sums little-endian words: modulo 65535, swapping the bytes of every word swaps those of the sums.
uint32_t fletcher32_target(std::span<const uint8_t> bytes) {
  const hn::ScalableTag<uint32_t> d;
  constexpr size_t kLanes = hn::MaxLanes(d);
  static_assert(!HWY_HAVE_SCALABLE, "the loops step by kLanes");
  // Step s adds at most 2 * 65535 * s to a lane's sum of sums.
  constexpr size_t kMostSteps = 255;
  static_assert(uint64_t{65535} * kMostSteps * (kMostSteps + 1) <= UINT32_MAX);
  uint64_t sum = 0;
  uint64_t sums = 0;
  while (bytes.size() >= 4 * kLanes) {
    const size_t steps = std::min(kMostSteps, bytes.size() / (4 * kLanes));
    // Lane i holds words 2i (even) and 2i + 1 (odd) of each step.
    auto both = hn::Zero(d);
    auto odd = hn::Zero(d);
    auto running = hn::Zero(d);
    for (size_t step = 0; step < steps; ++step) {
      const auto pair = hn::LoadU(d, reinterpret_cast<const uint32_t*>(&bytes[step * 4 * kLanes]));
      const auto high = hn::ShiftRight<16>(pair);
      odd = hn::Add(odd, high);
      both = hn::Add(both, hn::Add(high, hn::And(pair, hn::Set(d, 0xFFFF))));
      running = hn::Add(running, both);
    }
    HWY_ALIGN uint32_t lanes[3][kLanes];
    hn::Store(both, d, lanes[0]);
    hn::Store(odd, d, lanes[1]);
    hn::Store(running, d, lanes[2]);
    sums += sum * steps * 2 * kLanes;
    for (size_t i = 0; i < kLanes; ++i) {
      sums += uint64_t{lanes[2][i]} * 2 * kLanes - uint64_t{lanes[0][i]} * 2 * i - lanes[1][i];
      sum += lanes[0][i];
    }
    sum = fold(sum);
    sums = fold(sums);
    bytes = bytes.subspan(steps * 4 * kLanes);
  }
  for (size_t i = 0; i < bytes.size(); i += 2) {
    sum += bytes[i] + (i + 1 < bytes.size() ? bytes[i + 1] << 8 : 0);
    sums += sum;
  }
  return swap_bytes(fold(sums)) << 16 | swap_bytes(fold(sum));
}

}  // namespace levelmill::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace levelmill::kernels {

HWY_EXPORT(fletcher32_target);
uint32_t fletcher32(std::span<const uint8_t> bytes) { return HWY_DYNAMIC_DISPATCH(fletcher32_target)(bytes); }

}  // namespace levelmill::kernels
#endif
