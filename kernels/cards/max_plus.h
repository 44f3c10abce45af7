// One step of a max-plus sweep over a table of 16-bit values:
//
//   out[j] = max over s of next[s * stride + j / repeat] + inner[s][j % block] + outer[j / block][s] +
//   bias[s]
//
// j spells a window of symbols, the oldest in its lowest digit. A step drops the oldest digits (j / repeat)
// and puts a new symbol on top. So a vector of outputs reads a few neighbouring inputs, each several times
// over:
//
//   repeat = 3     next   a b c d e f . .      one load, spread by a byte shuffle
//                  lanes  a a a b b b c c c d d d e e e f
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace levelmill::kernels {

// Both tables have this many spare entries at their end.
inline constexpr size_t kMaxPlusPadding = 16;

struct MaxPlusStep {
  static constexpr size_t kMostSymbols = 33;
  // A block is cut into chunks of 16 outputs; the last may overlap the one before.
  static constexpr size_t kChunk = 16;
  struct Chunk {
    uint32_t out;                // from the block's start
    uint32_t next;               // likewise
    uint8_t spread[2 * kChunk];  // the byte shuffle
  };

  size_t symbols;
  size_t block;
  size_t repeat;
  size_t stride;
  std::vector<Chunk> chunks;
  std::vector<int16_t> inner;  // [chunk][symbol][lane]
  std::vector<int16_t> outer;

  size_t blocks() const { return outer.size() / symbols; }
};

// `block` and `repeat` are powers of `symbols`, and `block` is 16 or more unless it is the whole of `out`.
MaxPlusStep plan_max_plus(size_t symbols, size_t block, size_t repeat, size_t stride,
                          std::span<const int16_t> inner, std::vector<int16_t> outer);

// Fills the blocks from `first` to before `last`, and writes to no other. No sum may leave 16 bits.
void max_plus(const MaxPlusStep& step, std::span<const int16_t> bias, std::span<const int16_t> next,
              std::span<int16_t> out, size_t first, size_t last);

}  // namespace levelmill::kernels
