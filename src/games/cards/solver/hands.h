// The hands that the states of a sweep have left, numbered afresh at each step.
#pragma once

#include <atomic>
#include <memory>
#include <vector>

#include "games/cards/solver/fan.h"

namespace levelmill::cards {

class Hands {
 public:
  static constexpr uint32_t kNone = UINT32_MAX;

  // Whether a hand can be told in one word.
  static bool fit(const Terms& terms);

  // Hand 0 is the whole stock. `fan` may be null.
  Hands(const Terms& terms, const Fan* fan);

  // Numbers the hands that can follow those in use. What is below then describes this step.
  void advance();

  // By hand before the step: the hand after it, or kNone where the card has run out.
  const uint32_t* after(size_t symbol) const { return &after_[symbol * before_count_]; }
  // By hand before the step: the price of its cards.
  const kernels::Lanes* prices() const { return prices_.data(); }

  size_t count() const { return hands_.size(); }
  // Any thread may say that a state has this hand after the step.
  void use(uint32_t hand) {
    const std::atomic_ref<uint8_t> used(used_[hand]);
    if (used.load(std::memory_order_relaxed) == 0) used.store(1, std::memory_order_relaxed);
  }
  uint64_t bytes() const {
    return count() * (2 * sizeof(kernels::Lanes) + 2 * sizeof(Hand) + 12 * terms_.symbols.size());
  }

 private:
  struct Hand {
    uint64_t code;  // a bit field for each scarce kind
    uint32_t from;  // a hand that it follows, and by which card
    Kind kind;
  };
  void price_hands();

  const Terms& terms_;
  const Fan* fan_;
  std::array<uint64_t, kSubjects> one_{};    // by kind: one card's code, or 0 where it is not scarce
  std::array<uint64_t, kSubjects> field_{};  // and all its bits
  std::vector<Hand> hands_;                  // by rising code
  std::vector<uint8_t> used_;
  std::vector<uint32_t> after_;
  size_t before_count_ = 0;
  std::vector<kernels::Lanes> prices_;

  std::vector<kernels::Lanes> older_prices_;
  std::vector<Hand> moves_;
};

}  // namespace levelmill::cards
