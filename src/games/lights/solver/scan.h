// The two methods that weigh every word of a coset, on all cores.
#pragma once

#include <functional>

#include "games/lights/solver/quiet.h"

namespace levelmill::lights {

// Shares `blocks` blocks, which take `work` in all, among the cores, in slices short enough to heed the
// budget. Says whether they all ran. `enough` may be empty; it is asked between rounds of slices, whose ends
// do not depend on the threads.
bool scan_in_slices(uint64_t blocks, uint64_t work, Budget& budget,
                    const std::function<void(uint64_t first, uint64_t count)>& scan_slice,
                    const std::function<bool()>& enough);

// Both improve on `found`, whose word is any of the coset, and set `counted` unless the budget ends first.

// For any modulus: adds each quiet pattern in turn.
class CosetEnumeration {
 public:
  explicit CosetEnumeration(const QuietBasis& basis);
  static uint64_t work(const QuietBasis& basis);
  void search(Lightest& found, Budget& budget) const;

 private:
  const QuietBasis& basis_;
  size_t tabled_ = 0;  // the first so many patterns have all their sums in the table
  size_t rows_ = 1;
  Digits table_;
};

// For two states. A word's weight is (length - height) / 2, where the heights of all the words are the
// Walsh-Hadamard transform of a vector with one term for each position.
class WalshTransform {
 public:
  explicit WalshTransform(const QuietBasis& basis);
  static uint64_t work(const QuietBasis& basis);
  void search(Lightest& found, Budget& budget) const;

 private:
  const QuietBasis& basis_;
  std::vector<uint64_t> signatures_;  // the distinct sets of patterns that press a position
  std::vector<uint16_t> term_of_;     // by position
};

}  // namespace levelmill::lights
