// Bounds the memory of all the candidates that a process solves at once.
#pragma once

#include <atomic>

#include "base/budget.h"

namespace levelmill::cards {

// While it lives, the budget's solve runs freely within one of kShares shares of its memory limit. Past that
// it waits until no other solve is past its own. It only ever waits: its limit, and so its result, stay the
// same.
//
// The solve must run in an isolated region, so that a thread that waits for its tasks takes up no other
// solve.
class MemoryTurn {
 public:
  static constexpr uint64_t kShares = 16;

  explicit MemoryTurn(Budget& budget);
  MemoryTurn(const MemoryTurn&) = delete;
  MemoryTurn& operator=(const MemoryTurn&) = delete;
  ~MemoryTurn();

 private:
  // False where the budget's `stop` came first.
  bool wait();

  Budget& budget_;
  std::atomic<bool> taken_ = false;
};

}  // namespace levelmill::cards
