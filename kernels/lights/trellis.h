// The forward sweep of a trellis whose states are numbers in a mixed radix, each with its least cost so far.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace levelmill::kernels {

struct TrellisDigit {
  uint8_t radix = 0;
  uint8_t factor = 0;  // what each unit of the digit adds to the step's symbol
};

struct TrellisStep {
  enum class Kind : uint8_t {
    open,    // a new highest digit: every state is copied `radix` times
    charge,  // every state pays its symbol: (offsets[position] + the sum of digit * factor) % modulus
    close,   // the digit with place value `stride` goes, keeping its cheapest; the result follows the input
  };
  Kind kind = Kind::open;
  uint8_t radix = 0;
  uint8_t digit_count = 0;   // charge
  uint16_t position = 0;     // charge
  uint32_t first_digit = 0;  // charge: into Trellis::digits, the lowest first
  size_t stride = 0;         // close
  size_t at = 0;             // where the step's input starts in `costs`
  size_t states = 0;         // of its input
};

struct Trellis {
  std::span<const TrellisStep> steps;
  std::span<const TrellisDigit> digits;
  int modulus = 2;
};

// Runs the steps over `costs`. `symbols` is scratch for the most states that any step has.
void sweep_trellis(const Trellis& trellis, std::span<const uint8_t> offsets, std::span<uint16_t> costs,
                   std::span<uint16_t> symbols);

}  // namespace levelmill::kernels
