// What the methods of one solve share: the question, what is known so far, and the meter of their work.
#pragma once

#include <functional>
#include <optional>

#include "base/budget.h"
#include "base/range.h"
#include "games/answer.h"

namespace levelmill::lights::ordered {

// A search may stop once it has proven the level to lie outside these.
struct Question {
  Range pars;
  int64_t most_solutions = Range{}.high;  // 0 asks for no count
};

struct Findings {
  bool unsolvable = false;
  int64_t bound = 0;                 // no solution is shorter
  std::optional<Solution> solution;  // `bound` presses long
  Count count = 0;                   // of solutions that long: all of them where `counted`
  bool counted = false;
};

// Ends a method from any depth. Its findings hold at every moment.
struct Stop {};

// Counts work in steps of about a nanosecond, and calls `pause` between slices of it.
class Meter {
 public:
  static constexpr uint64_t kSlice = 1 << 18;

  // `pause` may throw Stop.
  Meter(Budget& budget, std::function<void()> pause) : budget_(budget), pause_(std::move(pause)) {}
  Meter(const Meter&) = delete;
  Meter& operator=(const Meter&) = delete;
  ~Meter() { budget_.spend(unreported_); }

  // Throws Stop where the budget has ended.
  void spend(uint64_t work) {
    unreported_ += work;
    if (unreported_ >= kSlice) [[unlikely]]
      end_slice();
  }

  Budget& budget() const { return budget_; }
  // For a method's tables. The breadth-first search beside it has the other half.
  uint64_t memory_bytes() const { return budget_.limits().memory_bytes / 2; }

 private:
  void end_slice() {
    if (!budget_.spend(std::exchange(unreported_, 0))) throw Stop{};
    pause_();
  }

  Budget& budget_;
  std::function<void()> pause_;
  uint64_t unreported_ = 0;
};

inline Count to_count(Count count) { return count; }
inline Count to_count(__uint128_t number) {
  const uint64_t words[] = {static_cast<uint64_t>(number), static_cast<uint64_t>(number >> 64)};
  return Count::from_words(words);
}

}  // namespace levelmill::lights::ordered
