#include "games/lights/solver/quiet.h"

#include <numeric>

#include "kernels/lights/residues.h"

namespace levelmill::lights {

bool QuietBasis::is_triangular() const {
  size_t next = 0;
  for (const QuietPattern& pattern : patterns) {
    const std::span presses(pattern.presses);
    if (pattern.first < next || pattern.last >= length || presses[pattern.first] * pattern.radix != modulus ||
        presses[pattern.last] == 0 || weight_of(presses.first(pattern.first)) != 0 ||
        weight_of(presses.subspan(pattern.last + 1)) != 0) {
      return false;
    }
    next = pattern.first + 1;
  }
  return true;
}

uint64_t QuietBasis::size() const {
  uint64_t size = 1;
  for (const QuietPattern& pattern : patterns) size = capped_product(size, pattern.radix);
  return size;
}

void QuietBasis::add_combination(uint64_t index, size_t from, Digits& word) const {
  for (size_t i = from; index != 0; index /= patterns[i++].radix) {
    kernels::add_multiple(word, patterns[i].presses, static_cast<int>(index % patterns[i].radix), modulus);
  }
}

int weight_of(std::span<const uint8_t> word) { return std::accumulate(word.begin(), word.end(), 0); }

}  // namespace levelmill::lights
