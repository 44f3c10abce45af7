#include "kernels/cards/max_plus.h"

#include <algorithm>
#include <cassert>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/cards/max_plus.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace levelmill::kernels::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

constexpr size_t kChunk = MaxPlusStep::kChunk;
using Tag = hn::CappedTag<int16_t, kChunk>;
static_assert(!HWY_HAVE_SCALABLE && kChunk % hn::MaxLanes(Tag()) == 0,
              "a chunk is a whole number of vectors");

// The inputs of the outputs from `lane` on.
template <bool kRepeats>
HWY_INLINE hn::Vec<Tag> inputs(const int16_t* next, const MaxPlusStep::Chunk& chunk, size_t lane) {
  const Tag d;
  if constexpr (!kRepeats) return hn::LoadU(d, next + lane);
#if HWY_TARGET == HWY_SCALAR
  return hn::LoadU(d, next + chunk.spread[2 * lane] / 2);
#else
  const hn::Repartition<uint8_t, Tag> bytes;
  return hn::TableLookupBytes(hn::LoadDup128(d, next),
                              hn::BitCast(d, hn::LoadU(bytes, chunk.spread + 2 * lane)));
#endif
}

// kSymbols is the number of symbols, so that the loops over them unroll; or 0 for any number.
template <size_t kSymbols, bool kRepeats>
void run_unrolled(const MaxPlusStep& step, const int16_t* bias, const int16_t* next, int16_t* out,
                  size_t first, size_t last) {
  const Tag d;
  const size_t symbols = kSymbols != 0 ? kSymbols : step.symbols;
  const size_t stride = step.stride;
  const std::span<const MaxPlusStep::Chunk> chunks = step.chunks;
  for (size_t block = first; block < last; ++block) {
    hn::Vec<Tag> shared[kSymbols != 0 ? kSymbols : MaxPlusStep::kMostSymbols];
#pragma GCC unroll 5
    for (size_t s = 0; s < symbols; ++s) {
      shared[s] = hn::Add(hn::Set(d, bias[s]), hn::Set(d, step.outer[block * symbols + s]));
    }
    const auto start = static_cast<uint32_t>(block * step.block);
    const int16_t* const block_next = next + start / static_cast<uint32_t>(step.repeat);
    const int16_t* inner = step.inner.data();
    for (const MaxPlusStep::Chunk& chunk : chunks) {
      const int16_t* const from = block_next + chunk.next;
      for (size_t lane = 0; lane < kChunk; lane += hn::Lanes(d)) {
        auto best = hn::Set(d, INT16_MIN);
#pragma GCC unroll 5
        for (size_t s = 0; s < symbols; ++s) {
          const auto gain = hn::Add(shared[s], hn::LoadU(d, inner + s * kChunk + lane));
          best = hn::Max(best, hn::Add(inputs<kRepeats>(from + s * stride, chunk, lane), gain));
        }
        hn::StoreU(best, d, out + start + chunk.out + lane);
      }
      inner += symbols * kChunk;
    }
  }
}

void run_blocks(const MaxPlusStep& step, const int16_t* bias, const int16_t* next, int16_t* out, size_t first,
                size_t last) {
  if (step.repeat == 1) return run_unrolled<0, false>(step, bias, next, out, first, last);
  switch (step.symbols) {
    case 3:
      return run_unrolled<3, true>(step, bias, next, out, first, last);
    case 4:
      return run_unrolled<4, true>(step, bias, next, out, first, last);
    case 5:
      return run_unrolled<5, true>(step, bias, next, out, first, last);
    default:
      return run_unrolled<0, true>(step, bias, next, out, first, last);
  }
}

}  // namespace levelmill::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace levelmill::kernels {

HWY_EXPORT(run_blocks);

MaxPlusStep plan_max_plus(size_t symbols, size_t block, size_t repeat, size_t stride,
                          std::span<const int16_t> inner, std::vector<int16_t> outer) {
  constexpr size_t kChunk = MaxPlusStep::kChunk;
  const size_t chunks = (block + kChunk - 1) / kChunk;
  MaxPlusStep step{symbols,
                   block,
                   repeat,
                   stride,
                   std::vector<MaxPlusStep::Chunk>(chunks),
                   std::vector<int16_t>(chunks * symbols * kChunk),
                   std::move(outer)};
  assert(symbols <= MaxPlusStep::kMostSymbols && inner.size() == symbols * block);
  assert(block >= kChunk || step.blocks() == 1);
  const size_t width = std::min(block, kChunk);
  for (size_t c = 0; c < chunks; ++c) {
    MaxPlusStep::Chunk& chunk = step.chunks[c];
    chunk.out = std::min(c * kChunk, block - width);
    chunk.next = chunk.out / repeat;
    size_t phase = chunk.out % repeat;
    for (size_t lane = 0, input = 0; lane < kChunk; ++lane) {
      chunk.spread[2 * lane] = 2 * input;
      chunk.spread[2 * lane + 1] = 2 * input + 1;
      input += ++phase == repeat ? 1 : 0;
      phase = phase == repeat ? 0 : phase;
    }
    for (size_t s = 0; s < symbols; ++s) {
      std::copy_n(&inner[s * block + chunk.out], width, &step.inner[(c * symbols + s) * kChunk]);
    }
  }
  return step;
}

void max_plus(const MaxPlusStep& step, std::span<const int16_t> bias, std::span<const int16_t> next,
              std::span<int16_t> out, size_t first, size_t last) {
  assert(last <= step.blocks() && out.size() >= step.blocks() * step.block + kMaxPlusPadding);
  HWY_DYNAMIC_DISPATCH(run_blocks)(step, bias.data(), next.data(), out.data(), first, last);
}

}  // namespace levelmill::kernels
#endif
