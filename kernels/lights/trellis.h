// The forward sweep of a trellis whose states are numbers in a mixed radix, each with its least cost so far.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace levelmill::kernels {

// The sweep works in whole vectors: the costs and the symbols each have this many spare entries at their end.
inline constexpr size_t kTrellisSlack = 64;

struct TrellisStep {
  enum class Kind : uint8_t {
    open,    // a new highest digit: every state is copied `radix` times
    charge,  // state high * stride + low pays (offsets[position] + lows[low] + highs[high]) % modulus
    close,   // the digit with place value `stride` goes, keeping its cheapest; the result follows the input
  };
  Kind kind = Kind::open;
  uint8_t radix = 0;
  uint16_t position = 0;
  uint32_t first_symbol = 0;  // charge: where its lows, and then its highs, are in Trellis::symbols
  size_t stride = 0;
  size_t at = 0;      // where the step's input starts in `costs`
  size_t states = 0;  // of its input
};

struct Trellis {
  std::span<const TrellisStep> steps;
  std::span<const uint8_t> symbols;
  int modulus = 2;
};

void sweep_trellis(const Trellis& trellis, std::span<const uint8_t> offsets, std::span<uint16_t> costs);

}  // namespace levelmill::kernels
