#include "kernels/lights/draws.h"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/lights/draws.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace levelmill::kernels::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
constexpr hn::CappedTag<uint64_t, kDrawsPerLength> kDraws;
using Draws = hn::Vec<decltype(kDraws)>;

// The product of the low halves.
HWY_INLINE Draws times_low(Draws a, Draws b) {
#if HWY_TARGET == HWY_SCALAR
  return hn::Set(kDraws, (hn::GetLane(a) & UINT32_MAX) * (hn::GetLane(b) & UINT32_MAX));
#else
  const hn::Repartition<uint32_t, decltype(kDraws)> halves;
  return hn::MulEven(hn::BitCast(halves, a), hn::BitCast(halves, b));
#endif
}

// Modulo 2^64.
HWY_INLINE Draws times(Draws a, uint64_t factor) {
  const Draws low = hn::Set(kDraws, factor);
  const Draws cross = hn::Add(times_low(hn::ShiftRight<32>(a), low), times_low(a, hn::ShiftRight<32>(low)));
  return hn::Add(times_low(a, low), hn::ShiftLeft<32>(cross));
}

HWY_INLINE Draws split_mix(Draws state) {
  state = times(hn::Xor(state, hn::ShiftRight<30>(state)), 0xBF58476D1CE4E5B9);
  state = times(hn::Xor(state, hn::ShiftRight<27>(state)), 0x94D049BB133111EB);
  return hn::Xor(state, hn::ShiftRight<31>(state));
}

// Floyd's method. A fraction of 58 bits is kept as its high 26 and its low 32, so that the two products by a
// bound of at most 64 run side by side.
HWY_INLINE Draws draw(size_t cells, size_t length, Draws state) {
  constexpr size_t kDrawsPerFraction = 8;
  const Draws one = hn::Set(kDraws, 1);
  const Draws high_mask = hn::Set(kDraws, (uint64_t{1} << 26) - 1);
  Draws words = hn::Zero(kDraws);
  Draws bound = hn::Set(kDraws, cells - length);
  Draws last_bit = hn::Shl(one, hn::Set(kDraws, (cells - length) % 64));
  for (size_t left = length; left > 0;) {
    state = hn::Add(state, hn::Set(kDraws, 0x9E3779B97F4A7C15));
    Draws low = split_mix(state);
    Draws high = hn::ShiftRight<32>(low);
    for (const size_t end = left - std::min(left, kDrawsPerFraction); left > end; --left) {
      bound = hn::Add(bound, one);
      low = times_low(low, bound);
      high = hn::Add(times_low(hn::And(high, high_mask), bound), hn::ShiftRight<32>(low));
      const Draws bit = hn::Shl(one, hn::ShiftRight<26>(high));
      words = hn::Or(hn::Or(words, bit), hn::IfThenElseZero(hn::Eq(hn::And(words, bit), bit), last_bit));
      last_bit = hn::Add(last_bit, last_bit);
    }
  }
  return words;
}

void draw_sets(size_t cells, std::span<const int> lengths, std::span<const uint64_t> seeds,
               std::span<uint64_t> words) {
  for (size_t i = 0; i < lengths.size(); ++i) {
    HWY_ALIGN uint64_t drawn[kDrawsPerLength];
    for (size_t j = 0; j < kDrawsPerLength; j += hn::Lanes(kDraws)) {
      const Draws states = hn::LoadU(kDraws, &seeds[i * kDrawsPerLength + j]);
      hn::Store(draw(cells, std::min<size_t>(lengths[i], cells), states), kDraws, drawn + j);
    }
#pragma GCC unroll 4
    for (size_t j = 0; j < kDrawsPerLength; ++j) words[i + j * lengths.size()] = drawn[j];
  }
}

}  // namespace
}  // namespace levelmill::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace levelmill::kernels {

HWY_EXPORT(draw_sets);

void draw_sets(size_t cells, std::span<const int> lengths, std::span<const uint64_t> seeds,
               std::span<uint64_t> words) {
  HWY_DYNAMIC_DISPATCH(draw_sets)(cells, lengths, seeds, words);
}

}  // namespace levelmill::kernels
#endif
