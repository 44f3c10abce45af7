// What a solver may spend before it must return bounds in place of a proof.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <optional>
#include <utility>

#include "base/stopwatch.h"

namespace levelmill {

struct Limits {
  std::optional<double> seconds;  // never for anything that decides a pack's content
  uint64_t work = UINT64_MAX;     // in the solver's own steps, each of a few nanoseconds
  uint64_t memory_bytes = UINT64_MAX;
};

// Shared by all the threads of one solve.
class Budget {
 public:
  // `stop`, where given, ends the budget once it is set, as a time limit would. Ctrl-C sets it.
  explicit Budget(const Limits& limits = {}, const std::atomic<bool>* stop = nullptr);

  // Records work, and says whether there is budget left. It may read the clock: call it every 0.01 to 10 ms.
  bool spend(uint64_t work);
  bool ended() { return !spend(0); }

  // Whether `bytes` fit `part`, a part of the memory limit. See share_memory().
  bool fits(uint64_t bytes, uint64_t part) const {
    return bytes <= part && (!outgrown_ || bytes <= part / shares_ || outgrown_());
  }
  // From now on, before fits() grants more than one of so many equal shares of a part, it calls `outgrown`,
  // from any thread. That may wait, and says whether the solve may go on.
  void share_memory(uint64_t shares, std::function<bool()> outgrown) {
    shares_ = shares;
    outgrown_ = std::move(outgrown);
  }

  uint64_t spent() const { return spent_.load(std::memory_order_relaxed); }
  const Limits& limits() const { return limits_; }
  // To pass on to a budget for part of the same solve.
  const std::atomic<bool>* stop() const { return stop_; }

 private:
  Limits limits_;
  const std::atomic<bool>* stop_;
  std::optional<Stopwatch> stopwatch_;  // only with a time limit: most budgets are too brief for a clock
  std::atomic<uint64_t> spent_ = 0;
  uint64_t shares_ = 1;
  std::function<bool()> outgrown_;
};

}  // namespace levelmill
