// Four floats at a time, with a logarithm and a power that are the same on every processor, as the library's
// need not be. Both are good to about one part in 5,000.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

namespace levelmill::cards {

using Quad = float __attribute__((vector_size(16)));
using WholeQuad = int32_t __attribute__((vector_size(16)));
inline constexpr size_t kQuad = 4;

inline Quad quad_of(float x) { return Quad{x, x, x, x}; }
inline Quad larger(Quad a, Quad b) { return a > b ? a : b; }
inline float largest(Quad x) { return std::max(std::max(x[0], x[1]), std::max(x[2], x[3])); }
inline float sum_of(Quad x) { return (x[0] + x[1]) + (x[2] + x[3]); }

// For x from -126 to 127.
inline Quad rough_exp2(Quad x) {
  const WholeQuad whole = __builtin_convertvector(x + 127, WholeQuad);
  const Quad part = x + 127 - __builtin_convertvector(whole, Quad);
  return std::bit_cast<Quad>(whole << 23) *
         (1 + part * (0.69583354F + part * (0.22606716F + part * 0.0780993F)));
}

// For a normal x above 0.
inline Quad rough_log2(Quad x) {
  const auto bits = std::bit_cast<WholeQuad>(x);
  const Quad part = std::bit_cast<Quad>((bits & 0x7FFFFF) | 0x3F800000) - 1;
  return __builtin_convertvector((bits >> 23) - 127, Quad) +
         part * (1.4380676F + part * (-0.6747666F + part * (0.3170001F - part * 0.0803011F)));
}

}  // namespace levelmill::cards
