// The method for huge cosets whose quiet patterns are local, as where a goal leaves cells free.
#pragma once

#include "games/lights/lazy.h"
#include "games/lights/solver/quiet.h"
#include "kernels/lights/trellis.h"

namespace levelmill::lights {

// Sweeps the positions in order. A state is the factors of the patterns that straddle the sweep, so the work
// grows with how many overlap, not with how many there are.
class Trellis {
 public:
  explicit Trellis(const QuietBasis& basis);

  uint64_t work() const { return work_; }
  uint64_t memory_bytes() const { return costs_size_ * sizeof(uint16_t) + symbols_size_; }
  // Replaces `found`, whose word is any of the coset, unless the budget ends first. Counting may take
  // `spare_bytes` beyond memory_bytes().
  void search(Lightest& found, Budget& budget, uint64_t spare_bytes = UINT64_MAX) const;

 private:
  using Step = kernels::TrellisStep;

  using Patterns = std::span<const QuietPattern* const>;

  // The tables of the charging steps. They can be large, so only a search makes them.
  struct Symbols {
    explicit Symbols(const Trellis& trellis);
    std::vector<uint8_t> bytes;
  };

  void add_charge(Patterns open, size_t position, size_t at, size_t states);

  // Walks back from the end. Gives the factor of each pattern in one lightest word.
  std::vector<int> trace(std::span<const uint16_t> costs) const;
  // Walks back along every lightest word at once. False where Number overflows, or a limit ends it.
  template <class Number>
  bool count_paths(std::span<const uint16_t> costs, Budget& budget, uint64_t spare_bytes, Count& count) const;

  const QuietBasis& basis_;
  std::vector<Step> steps_;
  Lazy<Symbols> symbols_;
  uint64_t work_ = 0;
  size_t costs_size_ = 1;
  size_t symbols_size_ = 0;
};

}  // namespace levelmill::lights
