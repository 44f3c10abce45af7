// The hands that the states of a sweep have left, numbered afresh at each step. A hand is what remains of
// each tracked counter.
#pragma once

#include <atomic>
#include <memory>
#include <vector>

#include "games/cards/solver/multiplier_sets.h"

namespace levelmill::cards {

class Hands {
 public:
  static constexpr uint32_t kNone = UINT32_MAX;

  // Hand 0 is the whole stock. `sets` may be null.
  Hands(const Variables& variables, const MultiplierSets* sets);

  // Numbers the hands that can follow those in use, by a step that places one of `kinds`. What is below then
  // describes this step.
  void advance(KindSet kinds);

  // By hand before the step: the hand after it, or kNone where the card has run out.
  std::span<const uint32_t> after(Kind kind) const { return {&after_[kind * before_count_], before_count_}; }
  // By hand before the step: its price.
  const kernels::Lanes* prices() const { return prices_.data(); }

  size_t count() const { return hands_.size(); }
  // Any thread may say that a state has this hand after the step.
  void use(uint32_t hand) {
    const std::atomic_ref<uint8_t> used(used_[hand]);
    if (used.load(std::memory_order_relaxed) == 0) used.store(1, std::memory_order_relaxed);
  }
  uint64_t bytes() const {
    return count() * (2 * sizeof(kernels::Lanes) + 2 * sizeof(Hand) + (sizeof(Hand) + 4) * takes_.size());
  }

 private:
  struct Hand {
    uint64_t code;  // a bit field for each tracked counter
    uint32_t from;  // a hand that it follows, and by which card
    Kind kind;
  };
  // What a card takes from one field of a code.
  struct Take {
    uint64_t field = 0;
    uint64_t amount = 0;
  };
  void price_hands();

  const MultiplierSets* sets_;
  std::vector<std::array<Take, 2>> takes_;  // by kind
  std::vector<Hand> hands_;                 // by rising code
  std::vector<uint8_t> used_;
  std::vector<uint32_t> after_;
  size_t before_count_ = 0;
  std::vector<kernels::Lanes> prices_;

  std::vector<kernels::Lanes> older_prices_;
  std::vector<Hand> moves_;
};

}  // namespace levelmill::cards
