#include "base/budget.h"

namespace levelmill {

Budget::Budget(const Limits& limits, const std::atomic<bool>* stop) : limits_(limits), stop_(stop) {
  if (limits_.seconds) stopwatch_.emplace();
}

bool Budget::spend(uint64_t work) {
  if (spent_.fetch_add(work, std::memory_order_relaxed) + work > limits_.work) return false;
  if (stop_ != nullptr && stop_->load(std::memory_order_relaxed)) return false;
  return !stopwatch_ || stopwatch_->seconds() < *limits_.seconds;
}

}  // namespace levelmill
