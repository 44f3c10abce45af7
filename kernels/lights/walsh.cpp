// The bits of u, from the lowest: 4 pick one of a row's 16 lanes, the next pick a row of the block, and the
// rest pick the block. Lanes and block are folded into each term's signs as it is scattered, so butterflies
// only ever pair whole rows.
#include "kernels/lights/walsh.h"

#include <array>
#include <bit>
#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/lights/walsh.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace levelmill::kernels::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
constexpr size_t kRow = 16;
constexpr size_t kLargestBlock = size_t{1} << 13;
constexpr hn::CappedTag<int16_t, kRow> kTag;
using Heights = hn::Vec<decltype(kTag)>;
static_assert(!HWY_HAVE_SCALABLE && kRow % hn::MaxLanes(kTag) == 0, "a row is a whole number of vectors");

// Row s holds the 16 signs of a signature whose low bits are s; row s + 16 holds their negatives.
alignas(64) constexpr auto kSigns = [] {
  std::array<int16_t, 2 * kRow * kRow> signs{};
  for (size_t i = 0; i < signs.size(); ++i)
    signs[i] = std::popcount(i / kRow & (i % kRow + kRow)) % 2 ? -1 : 1;
  return signs;
}();

void scatter(std::span<const WalshTerm> terms, uint64_t block_start, size_t size, int16_t* table) {
  std::memset(table, 0, size * sizeof *table);
  for (const WalshTerm& term : terms) {
    const size_t odd = __builtin_parityll(term.signature & block_start);
    const int16_t* signs = &kSigns[(odd * kRow + term.signature % kRow) * kRow];
    int16_t* row = table + (term.signature & (size - kRow));
    const Heights amount = hn::Set(kTag, term.amount);
    for (size_t i = 0; i < kRow; i += hn::Lanes(kTag)) {
      hn::Store(hn::Add(hn::Load(kTag, row + i), hn::Mul(amount, hn::Load(kTag, signs + i))), kTag, row + i);
    }
  }
}

HWY_INLINE void butterfly(Heights& a, Heights& b) {
  const Heights sum = hn::Add(a, b);
  b = hn::Sub(a, b);
  a = sum;
}

// Three stages of the transform on eight vectors `stride` apart. Without kKeep it only looks for the top.
template <bool kKeep>
HWY_INLINE Heights transform_eight(int16_t* at, size_t stride) {
  Heights v[8];
#pragma GCC unroll 8
  for (size_t i = 0; i < 8; ++i) v[i] = hn::Load(kTag, at + i * stride);
#pragma GCC unroll 4
  for (size_t i = 0; i < 4; ++i) butterfly(v[2 * i], v[2 * i + 1]);
#pragma GCC unroll 4
  for (size_t i = 0; i < 4; ++i) butterfly(v[i + (i & 2)], v[i + (i & 2) + 2]);
  Heights top = hn::Set(kTag, INT16_MIN);
#pragma GCC unroll 4
  for (size_t i = 0; i < 4; ++i) {
    if constexpr (kKeep) {
      butterfly(v[i], v[i + 4]);
      hn::Store(v[i], kTag, at + i * stride);
      hn::Store(v[i + 4], kTag, at + (i + 4) * stride);
    } else {
      top = hn::Max(top, hn::Add(v[i], hn::Abs(v[i + 4])));
    }
  }
  return top;
}

void transform_pass(int16_t* table, size_t size, size_t stride) {
  for (size_t group = 0; group < size; group += 8 * stride) {
    for (size_t i = 0; i < stride; i += hn::Lanes(kTag)) transform_eight<true>(table + group + i, stride);
  }
}

int top_of_last_pass(int16_t* table, size_t stride) {
  Heights top = hn::Set(kTag, INT16_MIN);
  for (size_t i = 0; i < stride; i += hn::Lanes(kTag))
    top = hn::Max(top, transform_eight<false>(table + i, stride));
  return hn::GetLane(hn::MaxOfLanes(kTag, top));
}

WalshPeak walsh_peak(std::span<const WalshTerm> terms, int block_bits, uint64_t first_block,
                     uint64_t blocks) {
  alignas(64) int16_t table[kLargestBlock];
  const size_t size = size_t{1} << block_bits;
  WalshPeak peak;
  for (uint64_t block = first_block; block < first_block + blocks; ++block) {
    scatter(terms, block << block_bits, size, table);
    for (size_t stride = kRow; stride < size / 8; stride *= 8) transform_pass(table, size, stride);
    const int top = top_of_last_pass(table, size / 8);
    if (top < peak.height) continue;
    if (top > peak.height) peak = {top, 0, 0};
    transform_pass(table, size, size / 8);
    for (size_t i = 0; i < size; i += hn::Lanes(kTag)) {
      const auto at_top = hn::Eq(hn::Load(kTag, table + i), hn::Set(kTag, static_cast<int16_t>(top)));
      if (hn::AllFalse(kTag, at_top)) continue;
      if (peak.count == 0) peak.first = (block << block_bits) + i + hn::FindFirstTrue(kTag, at_top);
      peak.count += hn::CountTrue(kTag, at_top);
    }
  }
  return peak;
}

}  // namespace
}  // namespace levelmill::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace levelmill::kernels {

HWY_EXPORT(walsh_peak);

WalshPeak walsh_peak(std::span<const WalshTerm> terms, int block_bits, uint64_t first_block,
                     uint64_t blocks) {
  return HWY_DYNAMIC_DISPATCH(walsh_peak)(terms, block_bits, first_block, blocks);
}

}  // namespace levelmill::kernels
#endif
