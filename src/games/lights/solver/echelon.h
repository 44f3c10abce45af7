// Elimination modulo 2 to 9, composite moduli included.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "games/lights/rules.h"

namespace levelmill::lights {

// The span of some rows, in Howell form: each stored row leads at its own column with a divisor of the
// modulus, and every word of the span that is 0 before a column is made of the rows that lead from there on.
// So each word is in exactly one way a sum of c * row with 0 <= c < the row's radix, as over a field.
class Echelon {
 public:
  Echelon(size_t columns, int modulus);
  Echelon(Echelon&&) = default;
  Echelon& operator=(Echelon&&) = default;

  // A row of zeros, padded as the kernels want.
  Digits blank_row() const;
  void insert(Digits row);
  // How many rows it holds. With a composite modulus one insertion may add several.
  size_t size() const { return size_; }

  // Subtracts rows to clear `row` from column `from` up to `to`. Gives the first that it cannot clear, or
  // `to`.
  size_t reduce(std::span<uint8_t> row, size_t from, size_t to) const;

  // The row that leads at `column`: empty where none does.
  std::span<const uint8_t> row(size_t column) const { return rows_[column]; }
  // How many multiples of that row differ at its column: 1 where there is none.
  int radix(size_t column) const { return rows_[column].empty() ? 1 : modulus_ / rows_[column][column]; }

 private:
  int modulus_;
  size_t size_ = 0;
  std::vector<Digits> rows_;
  std::vector<const uint8_t*> pivots_;
};

// The least factor with which `factor * entry` is `wanted`, modulo `modulus`; or -1.
int factor_for(int entry, int wanted, int modulus);
// row *= factor, for a factor from 1 to modulus - 1.
void scale(std::span<uint8_t> row, int factor, int modulus);

}  // namespace levelmill::lights
