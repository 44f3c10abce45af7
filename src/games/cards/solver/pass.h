// One pass of an exact method over every legal layout that scores a threshold or more.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "base/budget.h"
#include "games/answer.h"
#include "games/cards/solver/counters.h"

namespace levelmill::cards {

// Below every score.
inline constexpr Points kAnyScore{-kMaxMagnitude - 1};

// A place in the variable order: the order in which a method fills the free cells.
using Step = uint16_t;

// Why some work stopped.
enum class End : uint8_t {
  done,
  budget,
  memory,
  allowance,  // the share of the work that its caller allowed it
};

struct Pass {
  Points threshold = kAnyScore;  // with kAnyScore, no bound is used
  bool histogram = false;        // with kAnyScore; the outcome then has nothing else
  size_t list = 0;               // for a sweep: how many of the best layouts to give
  uint64_t memory_bytes = 0;
  uint64_t last_work = UINT64_MAX;  // it ends once the budget has spent so much

  // Records work, and says whether the pass may go on.
  End spend(Budget& budget, uint64_t work) const {
    if (!budget.spend(work)) return End::budget;
    return budget.spent() > last_work ? End::allowance : End::done;
  }
};

struct Outcome {
  End end = End::done;
  std::optional<Found> best;  // when done, the best of all, unless none reaches the threshold
  Count ways;                 // to that score
  Histogram histogram;
  std::vector<Found> listed;  // of those that reach the threshold, best first
  uint64_t nodes = 0;
  uint64_t states = 0;
};

// What every method knows of a level.
struct Variables {
  const Problem& problem;
  const Counters& counters;
  std::span<const Cell> order;  // the free cells, by step
  // About the gap between a good and a bad pair of neighbours. It sizes steps, and no proof rests on it.
  Points typical_gap;

  // The layout that has these kinds, by step.
  Found layout(Points score, std::span<const Kind> kinds) const {
    Found found{static_cast<int32_t>(score.count)};
    found.kinds.reserve(problem.cells.size());
    for (const BoardCell& cell : problem.cells) found.kinds.push_back(cell.fixed);
    for (size_t step = 0; step < order.size(); ++step) found.kinds[order[step]] = kinds[step];
    return found;
  }
};

}  // namespace levelmill::cards
