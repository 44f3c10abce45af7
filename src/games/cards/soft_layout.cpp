#include "games/cards/soft_layout.h"

#include <algorithm>

namespace levelmill::cards {

SoftLayout::SoftLayout(const Problem& problem, WalkTest walk_test) : problem_(problem), scorer_(problem) {
  for (int kind = 0; kind < problem.kinds(); ++kind) {
    const Scoring& scoring = problem.scorings[kind];
    if (scoring.cost > 0) least_cost_ = std::min<int64_t>(least_cost_, scoring.cost);
    if (scoring.connected != Connected::no) connections_.emplace_back(problem, kind, walk_test);
  }
}

void SoftLayout::deal(std::span<const Kind> cards, Random& random) {
  bench_ = problem_.stock;
  cost_ = 0;
  for (const Kind kind : cards) {
    --bench_[kind];
    cost_ += problem_.scorings[kind].cost;
  }
  scorer_.reset(cards);
  violation_ = local_violation();
  for (Connection& connection : connections_) {
    connection.update(kinds(), INT64_MAX, random);
    connection.keep();
    violation_ += connection.violation();
  }
}

uint64_t SoftLayout::steps() const {
  uint64_t steps = scorer_.steps();
  for (const Connection& connection : connections_) steps += connection.steps();
  return steps;
}

int64_t SoftLayout::local_violation() const {
  const int64_t excess = std::max<int64_t>(0, cost_ - problem_.budget.value_or(cost_));
  // The cheapest card is half a broken rule.
  const int64_t overspent = excess == 0 ? 0 : (excess * (kBrokenRule / 2) + least_cost_ - 1) / least_cost_;
  return kBrokenRule * scorer_.violations() + overspent;
}

void SoftLayout::put(Cell cell, Kind kind) {
  const Kind old = kinds()[cell];
  changes_.emplace_back(old, kind);
  ++bench_[old];
  --bench_[kind];
  cost_ += problem_.scorings[kind].cost - problem_.scorings[old].cost;
  scorer_.put(cell, kind);
}

void SoftLayout::replace(Cell cell, Kind kind) {
  if (kind != kinds()[cell] && bench_[kind] > 0) put(cell, kind);
}

void SoftLayout::swap(Cell a, Cell b) {
  const Kind first = kinds()[a];
  const Kind second = kinds()[b];
  if (first == second) return;
  put(a, second);
  put(b, first);
}

bool SoftLayout::rescore() {
  if (!changes_.empty()) scorer_.rescore();
  return !changes_.empty();
}

bool SoftLayout::violates_at_most(int64_t most, Random& random) {
  KindSet changed = 0;
  for (const auto& [from, to] : changes_) changed |= kind_set(from) | kind_set(to);
  trial_violation_ = local_violation();
  for (Connection& connection : connections_) {
    if (trial_violation_ > most) break;
    if (contains(changed, connection.kind()) || connection.may_mend())
      connection.update(kinds(), most - trial_violation_, random);
    trial_violation_ += connection.violation();
  }
  return trial_violation_ <= most;
}

void SoftLayout::keep() {
  violation_ = trial_violation_;
  changes_.clear();
  scorer_.keep();
  for (Connection& connection : connections_) connection.keep();
}

void SoftLayout::undo() {
  for (const auto& [from, to] : changes_) {
    --bench_[from];
    ++bench_[to];
    cost_ -= problem_.scorings[to].cost - problem_.scorings[from].cost;
  }
  changes_.clear();
  scorer_.undo();
  for (Connection& connection : connections_) connection.undo();
}

}  // namespace levelmill::cards
