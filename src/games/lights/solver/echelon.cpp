#include "games/lights/solver/echelon.h"

#include <cassert>
#include <numeric>

#include "kernels/lights/residues.h"

namespace levelmill::lights {

int factor_for(int entry, int wanted, int modulus) {
  for (int factor = 0; factor < modulus; ++factor) {
    if (factor * entry % modulus == wanted) return factor;
  }
  return -1;
}

void scale(std::span<uint8_t> row, int factor, int modulus) {
  kernels::add_multiple(row, row, factor - 1, modulus);
}

Echelon::Echelon(size_t columns, int modulus) : modulus_(modulus), rows_(columns), pivots_(columns) {}

Digits Echelon::blank_row() const { return Digits(kernels::padded_width(rows_.size())); }

size_t Echelon::reduce(std::span<uint8_t> row, size_t from, size_t to) const {
  return kernels::reduce(row, from, std::span(pivots_).first(to), modulus_);
}

void Echelon::insert(Digits row) {
  std::vector<Digits> waiting;
  for (;; row = std::move(waiting.back()), waiting.pop_back()) {
    const size_t column = reduce(row, 0, rows_.size());
    if (column < rows_.size()) {
      Digits& held = rows_[column];
      const int divisor = std::gcd(std::gcd(row[column], held.empty() ? 0 : held[column]), modulus_);
      size_ += held.empty() ? 1 : 0;
      if (!held.empty()) {
        assert(divisor < held[column]);  // so a column changes hands only a few times
        // Neither entry divides the other, or ours is the finer: a mix of the two rows takes the column.
        while (std::gcd(row[column], modulus_) != divisor) kernels::add_multiple(row, held, 1, modulus_);
        waiting.push_back(std::move(held));
      }
      int unit = 1;
      while (std::gcd(unit, modulus_) != 1 || unit * row[column] % modulus_ != divisor) ++unit;
      scale(row, unit, modulus_);
      // A multiple of the row vanishes at its column, yet maybe not after it.
      if (divisor != 1) scale(waiting.emplace_back(row), modulus_ / divisor, modulus_);
      assert(row[column] == divisor);
      held = std::move(row);
      pivots_[column] = held.data();
    }
    if (waiting.empty()) return;
  }
}

}  // namespace levelmill::lights
