// No vectors here: the targets differ in having an instruction that counts bits.
#include "kernels/lights/greedy_word.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/lights/greedy_word.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace levelmill::kernels::HWY_NAMESPACE {
namespace {

HWY_INLINE int gain_of(uint64_t footprint, uint64_t wrong) {
  return 2 * __builtin_popcountll(footprint & wrong) - __builtin_popcountll(footprint);
}

int count_gaining(std::span<const uint64_t> footprints, uint64_t wrong, int gain) {
  int count = 0;
  for (const uint64_t footprint : footprints) count += gain_of(footprint, wrong) >= gain ? 1 : 0;
  return count;
}

GreedyRun run_greedily(std::span<const uint64_t> footprints, uint64_t wrong, std::span<const int> gains,
                       bool backwards) {
  const auto presses = static_cast<int64_t>(footprints.size());
  const int64_t step = backwards ? -1 : 1;
  const int64_t end = backwards ? -1 : presses;
  uint64_t pressed = 0;
  for (const int gain : gains) {
    for (int64_t at = backwards ? presses - 1 : 0; at != end; at += step) {
      if (HWY_LIKELY(gain_of(footprints[at], wrong) < gain)) continue;
      wrong ^= footprints[at];
      pressed ^= uint64_t{1} << at;
    }
  }
  return {wrong, pressed};
}

}  // namespace
}  // namespace levelmill::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace levelmill::kernels {

HWY_EXPORT(count_gaining);
HWY_EXPORT(run_greedily);

int count_gaining(std::span<const uint64_t> footprints, uint64_t wrong, int gain) {
  return HWY_DYNAMIC_DISPATCH(count_gaining)(footprints, wrong, gain);
}

GreedyRun run_greedily(std::span<const uint64_t> footprints, uint64_t wrong, std::span<const int> gains,
                       bool backwards) {
  return HWY_DYNAMIC_DISPATCH(run_greedily)(footprints, wrong, gains, backwards);
}

}  // namespace levelmill::kernels
#endif
