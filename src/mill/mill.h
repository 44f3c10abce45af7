// Runs a job's sets, one after another, into any sink.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "mill/pipeline.h"
#include "mill/recheck.h"

namespace levelmill {

struct SetReport {
  Outcome outcome;
  uint64_t resumed = 0;  // levels that came from an earlier run
  double seconds = 0;
};

// Where levels go. Whatever a sink throws ends the run.
class Sink {
 public:
  virtual ~Sink() = default;

  // These three come in order, on one thread at a time. A set's rows are rechecked only just before
  // end_set(), so publish nothing until then.
  virtual void begin_set(const JobSet& /*set*/) {}
  virtual void write(const Rows& rows) = 0;
  virtual void end_set(const JobSet& /*set*/, const Outcome& /*outcome*/) {}

  // Called in order as each block is committed, perhaps while an earlier block is being written. What it
  // returns, if anything, runs right after this block's write().
  virtual std::function<void()> committed(const JobSet& /*set*/, const SchedulerState& /*state*/) {
    return {};
  }
};

class Mill {
 public:
  // `excluded` holds the ids to keep out. It does not change once the first set has begun.
  Mill(const Job& job, const ShardedIds& excluded, Sink& sink)
      : job_(job), excluded_(excluded), sink_(sink) {}

  // Says whether the job is done. If it was interrupted, the sink has every committed row, and another call
  // carries on to the same bytes. Throws InternalError where a set fails its recheck.
  bool run(Interrupt& interrupt, Cluster* cluster = nullptr);

  // Of the sets that have ended.
  const std::vector<SetReport>& reports() const { return reports_; }
  // Of the set that was interrupted.
  const SchedulerState& state() const { return current_->scheduler.state(); }

  // To carry on from another process, give each set's rows back, which the sink gets as if they were new.
  // Then end that set as it ended, or restore the state at which it stood.
  void replay(std::span<const Rows> chunks);
  void end_replayed_set(const Outcome& outcome);
  void restore(const SchedulerState& state);

 private:
  struct Current {
    Current(const Job& job, const JobSet& job_set, TakenIds& taken)
        : set(job_set), scheduler(job_set, taken), sample(job, job_set) {}

    const JobSet& set;
    Scheduler scheduler;
    RecheckSample sample;
    SetReport report;
  };
  // Begins the next set, unless one is in hand.
  Current& current();
  void write(const Rows& rows);
  void end_set(const Outcome& outcome);

  const Job& job_;
  const ShardedIds& excluded_;
  Sink& sink_;
  std::optional<TakenIds> taken_;
  std::optional<Current> current_;
  std::vector<SetReport> reports_;
};

}  // namespace levelmill
