// The oneTBB pipeline: order blocks, make them side by side, commit them in order, finish their rows side by
// side, write them in order.
#pragma once

#include <atomic>
#include <functional>

#include "mill/cluster.h"
#include "mill/job.h"
#include "mill/scheduler.h"

namespace levelmill {

// Lets a signal handler, or another thread, end a run promptly.
class Interrupt {
 public:
  void request() {
    requested_ = true;
    abandon_blocks_ = true;
  }
  bool requested() const { return requested_; }
  const std::atomic<bool>& flag() const { return requested_; }

 private:
  friend class Pipeline;
  std::atomic<bool> requested_ = false;
  std::atomic<bool> abandon_blocks_ = false;  // also set as each round ends
};

class Pipeline {
 public:
  struct Handlers {
    // Called in order as each block is committed, while the scheduler stands at that block. What it returns,
    // if anything, runs once the block's rows are written.
    std::function<std::function<void()>(const SchedulerState&)> committed;
    std::function<void(Rows&)> finish;  // the kept rows of a committed block, on many threads at once
    std::function<void(const Rows&)> write;
  };

  // `cluster` may be null.
  Pipeline(const Job& job, Interrupt& interrupt, Cluster* cluster);

  // Until the scheduler finishes or the run is interrupted. Either way, every committed block has been
  // written.
  void run(size_t set, Scheduler& scheduler, const Handlers& handlers);

 private:
  struct Ticket {
    Block block;
    std::shared_ptr<const Round> round;  // as it stood when the block was ordered
    Admission admission;
    std::optional<std::future<std::string>> reply;
    bool committed = false;
    std::function<void()> after_write;
  };
  class Stages;

  const Job& job_;
  Digest job_digest_;
  Interrupt& interrupt_;
  Cluster* cluster_;
  std::vector<Ticket> tickets_;  // their rows keep their memory from block to block
};

}  // namespace levelmill
