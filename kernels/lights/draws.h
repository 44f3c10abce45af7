// Random sets of cells of a board that fits in a word, many at a time.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace levelmill::kernels {

inline constexpr size_t kDrawsPerLength = 4;

// For each length, kDrawsPerLength sets of that many of the first `cells` bits, or all of them. Set j of
// length i comes from seeds[i * kDrawsPerLength + j], and goes to words[i + j * lengths.size()]. They are the
// sets that lights::MoveSampler::draw_words() makes of those seeds.
void draw_sets(size_t cells, std::span<const int> lengths, std::span<const uint64_t> seeds,
               std::span<uint64_t> words);

}  // namespace levelmill::kernels
