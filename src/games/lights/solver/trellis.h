// The method for huge cosets whose quiet patterns are local, as where a goal leaves cells free.
#pragma once

#include "games/lights/solver/quiet.h"
#include "kernels/lights/trellis.h"

namespace levelmill::lights {

// Sweeps the positions in order. A state is the factors of the patterns that straddle the sweep, so the work
// grows with how many overlap, not with how many there are.
class Trellis {
 public:
  explicit Trellis(const QuietBasis& basis);

  uint64_t work() const { return work_; }
  uint64_t memory_bytes() const { return costs_size_ * sizeof(uint16_t); }
  // Replaces `found`, whose word is any of the coset, unless the budget ends first.
  void search(Lightest& found, Budget& budget) const;

 private:
  using Step = kernels::TrellisStep;

  using Patterns = std::span<const QuietPattern* const>;

  void add_charge(Patterns open, size_t position, size_t at, size_t states);
  // What each combination of the patterns presses at `position`, the first pattern's factor changing fastest.
  void add_symbols(Patterns patterns, size_t position);

  // Walks back from the end. Gives the factor of each pattern in one lightest word.
  std::vector<int> trace(std::span<const uint16_t> costs) const;
  // Walks back along every lightest word at once. False where Number overflows, or the budget ends.
  template <class Number>
  bool count_paths(std::span<const uint16_t> costs, Budget& budget, Count& count) const;

  const QuietBasis& basis_;
  std::vector<Step> steps_;
  std::vector<uint8_t> symbols_;
  uint64_t work_ = 0;

  size_t costs_size_ = 1;
};

}  // namespace levelmill::lights
