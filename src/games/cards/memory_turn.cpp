#include "games/cards/memory_turn.h"

#include <chrono>
#include <condition_variable>
#include <mutex>

#include "base/forks.h"

namespace levelmill::cards {
namespace {

struct Turns {
  std::mutex mutex;
  std::condition_variable changed;
  const MemoryTurn* holder = nullptr;
};

Turns turns;
[[maybe_unused]] const bool kSurvivesForks = renew_after_fork<turns>();

}  // namespace

MemoryTurn::MemoryTurn(Budget& budget) : budget_(budget) {
  budget.share_memory(kShares, [this] { return taken_ || wait(); });
}

MemoryTurn::~MemoryTurn() {
  budget_.share_memory(1, nullptr);
  if (!taken_) return;
  const std::lock_guard lock(turns.mutex);
  turns.holder = nullptr;
  turns.changed.notify_all();
}

bool MemoryTurn::wait() {
  constexpr std::chrono::milliseconds kLookForStop(10);
  std::unique_lock lock(turns.mutex);
  while (turns.holder != nullptr && turns.holder != this) {
    if (budget_.stop() != nullptr && *budget_.stop()) return false;
    turns.changed.wait_for(lock, kLookForStop);
  }
  turns.holder = this;
  taken_ = true;
  turns.changed.notify_all();  // the solve's other threads
  return true;
}

}  // namespace levelmill::cards
