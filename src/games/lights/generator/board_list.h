#pragma once

#include "base/budget.h"
#include "games/lights/rules.h"

namespace levelmill::lights {

// The boards that a search lists, within limits of work and memory.
class BoardList {
 public:
  static constexpr size_t kMostBytes = size_t{64} << 20;

  // Work is in steps of about a nanosecond.
  BoardList(size_t cells, uint64_t most_work, size_t most_bytes = kMostBytes,
            const std::atomic<bool>* stop = nullptr)
      : cells_(cells), most_work_(most_work), most_bytes_(most_bytes), stop_(stop) {}

  size_t size() const { return boards_.size() / cells_; }
  size_t bytes() const { return boards_.size(); }
  std::span<const uint8_t> operator[](size_t index) const { return {&boards_[index * cells_], cells_}; }
  uint64_t work() const { return work_; }

  // Both say whether the search may go on.
  bool spend(uint64_t work) {
    work_ += work;
    return work_ <= most_work_ && (stop_ == nullptr || !stop_->load(std::memory_order_relaxed));
  }
  bool add(std::span<const uint8_t> board) {
    if (boards_.size() + cells_ > most_bytes_) return false;
    boards_.insert(boards_.end(), board.begin(), board.end());
    return spend(10 + cells_ / 4);
  }

 private:
  size_t cells_;
  uint64_t most_work_;
  size_t most_bytes_;
  const std::atomic<bool>* stop_;
  uint64_t work_ = 0;
  Digits boards_;
};

}  // namespace levelmill::lights
