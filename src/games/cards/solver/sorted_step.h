// A step of the sweep for rules of pairs on a route with no cuts, where a state is just its window.
//
// It needs no hashing. A bucket is sorted by window, so the states that merge, which differ only in their
// oldest digits, are side by side; and the children, with the new symbol as their top digit, come out sorted
// again.
#pragma once

#include "games/cards/solver/layer.h"

namespace levelmill::cards {

class SortedStep {
 public:
  SortedStep(const Bound& bound, size_t index);

  // `cutoffs` and `sinks` are by symbol.
  void expand(Bucket bucket, SymbolSet symbols, std::span<const Cutoff> cutoffs, std::span<Sink> sinks) const;

 private:
  const Bound& bound_;
  const Step& step_;
  BySymbol alone_{};
  Divisor by_repeat_;
  Divisor by_symbols_;
  std::array<Divisor, kMaxNeighbours> by_digit_;  // for each near neighbour
};

}  // namespace levelmill::cards
