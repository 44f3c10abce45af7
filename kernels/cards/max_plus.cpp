#include "kernels/cards/max_plus.h"

#include <algorithm>
#include <cassert>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/cards/max_plus.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#ifndef LEVELMILL_MAX_PLUS_RUN
#define LEVELMILL_MAX_PLUS_RUN
namespace levelmill::kernels {
// Blocks that share their gains.
struct MaxPlusRun {
  size_t symbols, block, repeat, stride, first, last;
  std::span<const MaxPlusStep::Chunk> chunks;
  const int16_t* inner;
  const int16_t* shared;  // by symbol
  const int16_t* next;
  int16_t* out;
};
inline constexpr size_t kMostSymbols = 33;
}  // namespace levelmill::kernels
#endif

HWY_BEFORE_NAMESPACE();
namespace levelmill::kernels::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

constexpr size_t kChunk = MaxPlusStep::kChunk;
using Tag = hn::CappedTag<int16_t, kChunk>;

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

// Chunk by chunk over a tile of blocks, so that with kSymbols known the gains stay in registers. 0 is any
// number.
template <size_t kSymbols, bool kRepeats>
void run_tile(const MaxPlusRun& run) {
  const Tag d;
  const size_t symbols = kSymbols != 0 ? kSymbols : run.symbols;
  const size_t stride = run.stride;
  const size_t block = run.block;
  const size_t advance = block / run.repeat;  // a tile lies within one input where this is 0
  const size_t blocks = run.last - run.first;
  const int16_t* const first_next = run.next + run.first * block / run.repeat;
  const int16_t* inner = run.inner;
  for (const MaxPlusStep::Chunk chunk : run.chunks) {
    for (size_t lane = 0; lane < kChunk; lane += hn::Lanes(d)) {
      hn::Vec<Tag> gains[kSymbols != 0 ? kSymbols : kMostSymbols];
      for (size_t s = 0; s < symbols; ++s) {
        gains[s] = hn::Add(hn::LoadU(d, inner + s * kChunk + lane), hn::Set(d, run.shared[s]));
      }
      const int16_t* next = first_next + chunk.next;
      int16_t* out = run.out + run.first * block + chunk.out + lane;
      for (size_t left = blocks; left > 0; --left, next += advance, out += block) {
        auto best = hn::Add(inputs<kRepeats>(next, chunk, lane), gains[0]);
#pragma GCC unroll 4
        for (size_t s = 1; s < symbols; ++s) {
          best = hn::Max(best, hn::Add(inputs<kRepeats>(next + s * stride, chunk, lane), gains[s]));
        }
        hn::StoreU(best, d, out);
      }
    }
    inner += symbols * kChunk;
  }
}

void run_blocks(const MaxPlusRun& whole) {
  constexpr size_t kTileEntries = 4096;  // outputs and inputs stay in the first cache
  const size_t tile = std::max<size_t>(1, kTileEntries / whole.block);
  const size_t per_input = whole.repeat / whole.block;
  for (MaxPlusRun run = whole; run.first < whole.last; run.first = run.last) {
    run.last = std::min(whole.last, run.first + tile);
    if (per_input > 1) run.last = std::min(run.last, (run.first / per_input + 1) * per_input);
    if (run.repeat == 1) {
      run_tile<0, false>(run);
    } else if (run.symbols == 3) {
      run_tile<3, true>(run);
    } else if (run.symbols == 4) {
      run_tile<4, true>(run);
    } else if (run.symbols == 5) {
      run_tile<5, true>(run);
    } else {
      run_tile<0, true>(run);
    }
  }
}

}  // namespace levelmill::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace levelmill::kernels {

HWY_EXPORT(run_blocks);

MaxPlusStep::MaxPlusStep(size_t symbols, size_t block, size_t repeat, size_t stride,
                         std::span<const int16_t> inner, std::vector<int16_t> outer)
    : symbols_(symbols),
      block_(block),
      repeat_(repeat),
      stride_(stride),
      chunks_((block + kChunk - 1) / kChunk),
      inner_(chunks_.size() * symbols * kChunk),
      outer_(std::move(outer)) {
  assert(symbols <= kMostSymbols && inner.size() == symbols * block && (block >= kChunk || blocks() == 1));
  const size_t width = std::min(block, kChunk);
  for (size_t c = 0; c < chunks_.size(); ++c) {
    Chunk& chunk = chunks_[c];
    chunk.out = std::min(c * kChunk, block - width);
    chunk.next = chunk.out / repeat;
    size_t phase = chunk.out % repeat;
    for (uint8_t lane = 0, input = 0; lane < kChunk; ++lane) {
      chunk.spread[2 * lane] = 2 * input;
      chunk.spread[2 * lane + 1] = 2 * input + 1;
      if (++phase == repeat) {
        phase = 0;
        ++input;
      }
    }
    for (size_t s = 0; s < symbols; ++s) {
      std::copy_n(&inner[s * block + chunk.out], width, &inner_[(c * symbols + s) * kChunk]);
    }
  }
}

void MaxPlusStep::run(std::span<const int16_t> bias, std::span<const int16_t> next, std::span<int16_t> out,
                      size_t first, size_t last) const {
  assert(last <= blocks() && out.size() >= blocks() * block_ + kMaxPlusPadding);
  int16_t shared[kMostSymbols];
  while (first < last) {
    const auto outer = [&](size_t block) { return outer_.begin() + block * symbols_; };
    // The first place where the gains differ from those one block before.
    const auto change = std::mismatch(outer(first + 1), outer(last), outer(first)).first;
    const size_t end = (change - outer_.begin()) / symbols_;
    for (size_t s = 0; s < symbols_; ++s) shared[s] = static_cast<int16_t>(bias[s] + outer(first)[s]);
    HWY_DYNAMIC_DISPATCH(run_blocks)
    ({symbols_, block_, repeat_, stride_, first, end, chunks_, inner_.data(), shared, next.data(),
      out.data()});
    first = end;
  }
}

}  // namespace levelmill::kernels
#endif
