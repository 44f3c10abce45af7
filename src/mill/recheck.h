// A second opinion on a finished set: some of its rows are read back, replayed by the referee, and solved
// again by Level::solve_plainly. It never changes a row.
//
// The set's first rows get a long try each while the others are still being made. What that costs tells how
// many rows of the sample are worth trying, so little work goes into tries that cannot finish.
#pragma once

#include <tbb/task_group.h>

#include <array>
#include <atomic>
#include <map>
#include <mutex>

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

  RecheckSample(const Job& job, const JobSet& set);
  ~RecheckSample();

  // It keeps the rows whose ids have the lowest high halves. Ids are hashes, so that is a fair sample of the
  // whole set, whatever the order of its rows. Many threads may call it at once.
  void add(const Rows& rows);
  // Takes the same rows in their order, and starts on the first of them in the background.
  void probe(const Rows& rows);

  // The set took blocks of `weight` in all, which sets the budget. Gives the same on any number of threads
  // unless `stop` is set. Throws InternalError for a row that is wrong.
  Recheck recheck(uint64_t weight, const std::atomic<bool>& stop);

 private:
  static constexpr size_t kProbes = 2;

  struct Opinion {
    std::string objection;
    bool confirmed = false;
    uint64_t work = 0;
    std::exception_ptr failure;  // of a probe, kept until the set ends
  };
  Opinion second_opinion(const Rows& one_row, uint64_t work, const std::atomic<bool>* stop) const;
  void heed(const Opinion& opinion) const;

  const JobSet& set_;
  uint64_t own_work_;  // what the set gets however little it cost
  size_t capacity_;
  std::unique_ptr<Level> frame_;  // from the first probe on

  std::atomic<uint64_t> offered_ = 0;
  std::atomic<uint64_t> highest_wanted_ = UINT64_MAX;
  std::mutex mutex_;
  std::map<uint64_t, Rows> rows_;  // one row each

  std::vector<uint64_t> probed_keys_;
  std::array<Opinion, kProbes> probes_;
  // A probe may outlive the pipeline that starts it.
  tbb::task_group_context context_{tbb::task_group_context::isolated};
  tbb::task_group probing_{context_};
};

}  // namespace levelmill
