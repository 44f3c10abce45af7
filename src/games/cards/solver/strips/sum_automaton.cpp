#include "games/cards/solver/strips/sum_automaton.h"

#include <cassert>

namespace levelmill::cards {

SumId SumAutomaton::add_sum(Adding adding, int64_t start) {
  sums_.push_back({adding, {start, start}});
  start_.push_back(start);
  return static_cast<SumId>(sums_.size() - 1);
}

void SumAutomaton::add_summand(const Summand& summand, KindSet domain) {
  Range weights{INT64_MAX, INT64_MIN};
  for (; domain != 0; domain &= domain - 1) {
    const int64_t weight = summand.weights[std::countr_zero(domain)];
    weights = {std::min(weights.low, weight), std::max(weights.high, weight)};
  }
  const auto index = static_cast<size_t>(summand.sum);
  Sum& sum = sums_[index];
  sum.range = {sum.range.low + weights.low, sum.range.high + weights.high};
  if (weights.low == weights.high) {
    start_[index] = sum.adding == Adding::sum ? start_[index] + weights.low : start_[index] | weights.low;
  } else {
    summands_.push_back(summand);
  }
}

void SumAutomaton::count_up_to(SumId sum, int64_t cap) {
  std::optional<int64_t>& known = sums_[static_cast<size_t>(sum)].cap;
  known = std::max(known.value_or(cap), cap);
}

void SumAutomaton::finish(Value value, Points ceiling) {
  value_ = std::move(value);
  ceiling_ = ceiling;
  for (size_t sum = 0; sum < sums_.size(); ++sum) start_[sum] = sums_[sum].plus(start_[sum], 0);
  start_.push_back(1);
  if (cell_ != kNoCell && problem_.cells[cell_].fixed == kFree) scope_.push_back(order_.step_of[cell_]);
  for (const Summand& summand : summands_) scope_.push_back(summand.step);
  if (scope_.empty()) scope_.push_back(0);  // any step will do to find its one value
  std::ranges::sort(scope_);
  scope_.erase(std::unique(scope_.begin(), scope_.end()), scope_.end());
  std::ranges::sort(summands_, {}, &Summand::step);
  for (const Step step : scope_)
    layer_starts_.push_back(std::ranges::lower_bound(summands_, step, {}, &Summand::step) -
                            summands_.begin());
  layer_starts_.push_back(summands_.size());
}

void SumAutomaton::read(size_t layer, StateView state, Kind kind, Successors& next) const {
  if (state.back() == 0 || (order_.free_cells[scope_[layer]] == cell_ && kind != kind_))
    return next.words.resize(state.size());
  next.words.assign(state.begin(), state.end());
  for (size_t i = layer_starts_[layer]; i < layer_starts_[layer + 1]; ++i) {
    const auto sum = static_cast<size_t>(summands_[i].sum);
    next.words[sum] = sums_[sum].plus(next.words[sum], summands_[i].weights[kind]);
  }
  if (layer + 1 < scope_.size()) return;
  const std::optional<Points> value = value_(Sums(next.words));
  next.words.assign(value ? state.size() : 0, 0);
  next.gain = value.value_or(ceiling_) - ceiling_;
  assert(next.gain <= Points{});
}

}  // namespace levelmill::cards
