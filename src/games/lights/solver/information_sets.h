// The method for cosets too large to scan: quick where par is low, and a source of bounds where it is not.
#pragma once

#include "games/lights/solver/quiet.h"

namespace levelmill::lights {

// An information set is a set of positions on which a word of the coset can be anything, and which then fixes
// the rest. With t disjoint sets, a word that weighs under t * (e + 1) weighs e or less on one of them. So
// trying the light choices on each set finds every light word, as in the Brouwer-Zimmermann algorithm.
class InformationSets {
 public:
  // With a composite modulus a few quiet patterns may be 0 on a whole set, and each choice is tried with each
  // of those. Finds no set where they are many. Throws OutOfBudget.
  InformationSets(const QuietBasis& basis, Budget& budget, uint64_t memory_bytes = UINT64_MAX);

  // With what one search needs.
  uint64_t memory_bytes() const { return memory_.bytes(); }

  // No quiet pattern but the empty one presses fewer cells.
  size_t least_cells() const;
  bool empty() const { return sets_.empty(); }
  // A search ends once it has spent its `allowance`, unless it is then sure to finish within its `reach`.
  struct Effort {
    uint64_t allowance = UINT64_MAX;
    uint64_t reach = 0;
  };
  // Improves on `found`, whose word is any of the coset, until it is counted.
  void search(Lightest& found, Effort effort, Budget& budget) const;

 private:
  // Modulo 6 the sets of one basis may differ in size, and in how many patterns they miss.
  struct Set {
    std::vector<size_t> positions;
    Digits rows;                 // row i is the quiet pattern that is 1 at positions[i] and 0 at the others
    std::vector<Digits> unseen;  // every quiet pattern that is 0 at them all
  };
  class Search;

  const QuietBasis& basis_;
  MemoryCounter memory_;
  std::vector<Set> sets_;
};

// Adds single patterns while that makes the word lighter.
void descend(const QuietBasis& basis, Lightest& found);

}  // namespace levelmill::lights
