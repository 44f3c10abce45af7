// Rows of numbers modulo 2 to 9, one a byte, padded with zeros to a whole number of vectors.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace levelmill::kernels {

inline constexpr size_t kResidueBlock = 32;

constexpr size_t padded_width(size_t residues) {
  return (residues + kResidueBlock - 1) / kResidueBlock * kResidueBlock;
}

// row += factor * other, for a factor from 0 to modulus - 1. They may be the same row.
void add_multiple(std::span<uint8_t> row, std::span<const uint8_t> other, int factor, int modulus);

// Clears row[from], row[from + 1] and so on by subtracting multiples of pivot rows, and gives the first
// column that it cannot clear, or pivots.size(). pivots[c] is null, or a row whose first non-zero is at c and
// divides the modulus.
size_t reduce(std::span<uint8_t> row, size_t from, std::span<const uint8_t* const> pivots, int modulus);

// weights[i] = the sum of the residues of base + row i. `rows` holds weights.size() rows as wide as `base`.
void weigh_sums(std::span<const uint8_t> base, std::span<const uint8_t> rows, int modulus,
                std::span<uint16_t> weights);

}  // namespace levelmill::kernels
