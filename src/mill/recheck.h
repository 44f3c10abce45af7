// A second opinion on a finished set: some of its rows are read back, replayed by the referee, and solved
// again by Level::solve_plainly. It never changes a row.
#pragma once

#include <atomic>
#include <map>

#include "mill/job.h"

namespace levelmill {

struct Recheck {
  uint64_t sampled = 0;    // the referee accepted the solution of each
  uint64_t confirmed = 0;  // the plain solver proved the same results; the others were beyond its budget
};

class RecheckSample {
 public:
  // A set's sample has this many levels, or all that there are. While they are cheap to confirm, it goes on
  // to one level in kOneIn, up to kLargest.
  static constexpr uint64_t kSmallest = 32;
  static constexpr uint64_t kOneIn = 1000;
  static constexpr uint64_t kLargest = 1024;

  explicit RecheckSample(const JobSet& set);

  // It keeps the rows whose ids have the lowest high halves. Ids are hashes, so that is a fair sample of the
  // whole set, whatever the order of its rows.
  void add(const Rows& rows);

  // Spends about `work` at most, and gives the same on any number of threads unless `stop` is set.
  // Throws InternalError for a row that is wrong.
  Recheck recheck(uint64_t work, const std::atomic<bool>& stop) const;

 private:
  const JobSet& set_;
  size_t capacity_;
  uint64_t offered_ = 0;
  uint64_t highest_wanted_ = UINT64_MAX;
  std::map<uint64_t, Rows> rows_;  // one row each
};

// The work that a set's recheck may take, where the set took blocks of this weight in all.
uint64_t recheck_work(const Job& job, const JobSet& set, uint64_t weight);

}  // namespace levelmill
