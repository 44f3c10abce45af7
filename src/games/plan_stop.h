// Stopping the making of generators, which may solve trial levels for many seconds to form their plans.
#pragma once

#include <atomic>
#include <stdexcept>

namespace levelmill {

class PlanStopped : public std::runtime_error {
 public:
  PlanStopped() : std::runtime_error("the reading of the job was stopped") {}
};

// While it lives, the generators that this thread makes watch `stop`. A trial that was cut short would give
// another plan, and so other levels; so once `stop` is set, they throw PlanStopped.
class PlanStop {
 public:
  explicit PlanStop(const std::atomic<bool>& stop);
  PlanStop(const PlanStop&) = delete;
  PlanStop& operator=(const PlanStop&) = delete;
  ~PlanStop();

  // This thread's, for a trial's Budget. Null where it has none.
  static const std::atomic<bool>* flag();
  static void throw_if_set();

 private:
  const std::atomic<bool>* outer_;
};

}  // namespace levelmill
