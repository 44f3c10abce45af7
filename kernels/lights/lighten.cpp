#include "kernels/lights/lighten.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/lights/lighten.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace levelmill::kernels::HWY_NAMESPACE {
namespace {

// kWidth is the code's width, or 0 for any.
template <size_t kWidth>
void lighten_each(const SortedCode code, std::span<uint64_t> cosets, std::span<uint16_t> weights,
                  std::span<uint32_t> counts) {
  const size_t width = kWidth != 0 ? kWidth : code.width;
  for (size_t i = 0; i < weights.size(); ++i) {
    uint64_t* word = &cosets[i * width];
    int start = 0;
    for (size_t w = 0; w < width; ++w) start += __builtin_popcountll(word[w]);
    int least = start;
    uint32_t count = 1;
    const uint64_t* best = nullptr;
    const uint64_t* other = code.words.data();
    // A sum weighs at least the code word less the word.
    for (size_t c = 0; c < code.weights.size() && code.weights[c] <= start + least; ++c, other += width) {
      int weight = 0;
#pragma GCC unroll 2
      for (size_t w = 0; w < width; ++w) weight += __builtin_popcountll(word[w] ^ other[w]);
      if (HWY_LIKELY(weight > least)) continue;
      count = weight < least ? 1 : count + 1;
      best = weight < least ? other : best;
      least = weight;
    }
    for (size_t w = 0; best != nullptr && w < width; ++w) word[w] ^= best[w];
    weights[i] = static_cast<uint16_t>(least);
    counts[i] = count;
  }
}

void lighten(const SortedCode& code, std::span<uint64_t> cosets, std::span<uint16_t> weights,
             std::span<uint32_t> counts) {
  if (code.width == 1 && code.weights.empty()) {
#pragma GCC unroll 4
    for (size_t i = 0; i < weights.size(); ++i) {
      weights[i] = static_cast<uint16_t>(__builtin_popcountll(cosets[i]));
      counts[i] = 1;
    }
    return;
  }
  const auto run = code.width == 1 ? lighten_each<1> : (code.width == 2 ? lighten_each<2> : lighten_each<0>);
  run(code, cosets, weights, counts);
}

}  // namespace
}  // namespace levelmill::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace levelmill::kernels {

HWY_EXPORT(lighten);

void lighten(const SortedCode& code, std::span<uint64_t> cosets, std::span<uint16_t> weights,
             std::span<uint32_t> counts) {
  HWY_DYNAMIC_DISPATCH(lighten)(code, cosets, weights, counts);
}

}  // namespace levelmill::kernels
#endif
