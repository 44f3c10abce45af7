#pragma once

#include "base/stopwatch.h"
#include "mill/scheduler.h"

namespace levelmill::cli {

// On standard error: a bar on a terminal, and a line a minute in a log.
class Progress {
 public:
  Progress();
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() { clear(); }

  void update(const JobSet& set, const SchedulerState& state);
  void clear();

 private:
  bool terminal_;
  bool shown_ = false;
  Stopwatch clock_;
  double last_shown_ = 0;

  // Where the set, or its pass of an enumeration, stood when it was first seen.
  const JobSet* set_ = nullptr;
  bool in_enumeration_ = false;
  double start_seconds_ = 0;
  double start_share_ = 0;
  uint64_t start_count_ = 0;
};

}  // namespace levelmill::cli
