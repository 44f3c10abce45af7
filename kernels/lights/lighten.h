// The lightest word of each of many cosets of one binary code, quick where the words given are light already.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace levelmill::kernels {

// A code's non-zero words, each `width` 64-bit words long, by rising weight.
struct SortedCode {
  size_t width = 1;
  std::span<const uint64_t> words;
  std::span<const uint16_t> weights;
};

// Replaces each word of `cosets` with the first lightest of its coset, and gives its weight and how many have
// it. Only a code word at most twice as heavy as a word can match or lighten it, so the rest are never read.
void lighten(const SortedCode& code, std::span<uint64_t> cosets, std::span<uint16_t> weights,
             std::span<uint32_t> counts);

}  // namespace levelmill::kernels
