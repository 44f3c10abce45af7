// Running a job into a pack.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "mill/mill.h"

namespace levelmill {

struct RunOptions {
  std::string output;
  std::vector<std::string> exclude;
  bool resume = false;
  bool force = false;
  bool compress = false;
  double checkpoint_seconds = 1;  // at least; longer where the disk is slow
  Cluster* cluster = nullptr;

  // All optional. `progress` is called for every block, on one thread at a time.
  std::function<void()> started;  // from here on, the Interrupt is heeded
  std::function<void(const JobSet&, const SchedulerState&)> progress;
  std::function<void(const std::string&)> note;
};

enum class RunEnd : uint8_t { written, already_finished, interrupted };

struct RunReport {
  RunEnd end = RunEnd::written;
  uint64_t excluded = 0;
  std::vector<SetReport> sets;  // in the job's order; fewer where it was interrupted
};

// After an interruption or a SystemError, a checkpoint stays for `resume`. After an InternalError, nothing
// does.
RunReport run_job(const Job& job, const RunOptions& options, Interrupt& interrupt);

}  // namespace levelmill
