#include "games/cards/solver/hands.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace levelmill::cards {

Hands::Hands(const Variables& variables, const MultiplierSets* sets)
    : sets_(sets), takes_(variables.problem.kinds()), hands_(1), used_{1} {
  const Counters& counters = variables.counters;
  std::array<int, kMaxCounters + 1> shifts{};  // where each counter's field starts
  for (size_t c = 0; c < counters.tracked.size(); ++c) {
    const auto limit = static_cast<uint64_t>(counters.tracked[c].limit);
    hands_[0].code += limit << shifts[c];
    shifts[c + 1] = shifts[c] + static_cast<int>(std::bit_width(limit));
  }
  for (size_t kind = 0; kind < takes_.size(); ++kind) {
    std::ranges::transform(counters.weights[kind], takes_[kind].begin(), [&](Weight on) {
      const uint64_t one = uint64_t{1} << shifts[on.counter];
      return Take{(uint64_t{1} << shifts[on.counter + 1]) - one, one * on.weight};
    });
  }
}

void Hands::price_hands() {
  if (prices_.empty()) return prices_.push_back(sets_->price_of_limits());
  older_prices_.swap(prices_);
  if (prices_.size() < hands_.size()) prices_.resize(hands_.size());
  for (size_t hand = 0; hand < hands_.size(); ++hand) {
    if (used_[hand] == 0) continue;
    kernels::Lanes lanes = older_prices_[hands_[hand].from];
    const kernels::Lanes& price = sets_->price(hands_[hand].kind);
    for (size_t lane = 0; lane < kernels::kLanes; ++lane) lanes.at[lane] -= price.at[lane];
    prices_[hand] = lanes;
  }
}

void Hands::advance(KindSet kinds) {
  constexpr uint64_t kPastAll = UINT64_MAX;  // a code has 63 bits
  if (sets_ != nullptr) price_hands();
  before_count_ = hands_.size();
  after_.assign(takes_.size() * before_count_, kNone);

  // Taking one card keeps the codes in order, so each kind gives a sorted run, and the runs are merged.
  const size_t room = takes_.size() * (before_count_ + 1);
  if (moves_.size() < room) moves_.resize(room);
  std::array<const Hand*, kMaxSymbols> runs;
  size_t run_count = 0;
  Hand* move = moves_.data();
  uint64_t least = kPastAll;
  for (; kinds != 0; kinds &= kinds - 1) {
    const auto kind = static_cast<Kind>(std::countr_zero(kinds));
    const auto [one, other] = takes_[kind];
    runs[run_count] = move;
    for (uint32_t hand = 0; hand < before_count_; ++hand) {
      const uint64_t code = hands_[hand].code;
      *move = {code - one.amount - other.amount, hand, kind};
      const bool has_card = ((code & one.field) >= one.amount) & ((code & other.field) >= other.amount);
      move += has_card ? used_[hand] : 0;
    }
    *move++ = {kPastAll};
    least = std::min(least, runs[run_count++]->code);
  }
  hands_.clear();
  while (least != kPastAll) {
    const uint64_t code = std::exchange(least, kPastAll);
    const Hand* taken = nullptr;
    uint32_t unwanted = 0;
    for (const Hand*& run : std::span(runs).first(run_count)) {
      const bool leads_here = run->code == code;
      *(leads_here ? &after_[run->kind * before_count_ + run->from] : &unwanted) = hands_.size();
      taken = leads_here ? run : taken;
      run += leads_here ? 1 : 0;
      least = std::min(least, run->code);
    }
    hands_.push_back(*taken);
  }
  used_.assign(hands_.size(), 0);
}

}  // namespace levelmill::cards
