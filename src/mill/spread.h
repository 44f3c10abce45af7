// An even spread: a set's ranges cut into strata, and its count shared out among them.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "mill/job.h"

namespace levelmill {

struct Stratum {
  static constexpr uint64_t kUnlimited = UINT64_MAX;

  uint64_t have = 0;
  uint64_t quota = 0;
  uint64_t supply = kUnlimited;  // the most that it can hold, as far as is known
  uint64_t refused = 0;          // levels turned away because it was full

  bool needy() const { return have < quota; }
};

// A grid of strata: a row for each par, and in it up to ten bands of difficulty. An axis that the job gives
// no range for, or that `spread = "natural"` frees, is one stratum wide.
class Spread {
 public:
  explicit Spread(const JobSet& set);

  size_t size() const { return rows_ * bands_.size(); }
  size_t bands() const { return bands_.size(); }
  // For each row. Its score and its difficulty lie in the set's ranges.
  void find_strata(ColumnSpan<const uint8_t> scores, ColumnSpan<const uint8_t> difficulties,
                   std::span<uint32_t> strata) const;
  Aim aim(size_t stratum, uint64_t need) const;

  // Sets quotas that add up to `count` where the supply allows: as even as can be over the rows, then in each
  // row.
  void share_out(std::span<Stratum> strata, uint64_t count) const;

 private:
  Range scores_;
  size_t rows_ = 1;
  std::vector<Range> bands_;
  std::array<uint8_t, 256> band_of_{};
};

}  // namespace levelmill
