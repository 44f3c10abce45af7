#include "base/budget.h"

namespace levelmill {

Budget::Budget(const Limits& limits, const std::atomic<bool>* stop) : limits_(limits), stop_(stop) {
  if (limits_.seconds) start_ = std::chrono::steady_clock::now();
}

bool Budget::spend(uint64_t work) {
  if (spent_.fetch_add(work, std::memory_order_relaxed) + work > limits_.work) return false;
  if (stop_ != nullptr && stop_->load(std::memory_order_relaxed)) return false;
  if (!limits_.seconds) return true;
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count() < *limits_.seconds;
}

}  // namespace levelmill
