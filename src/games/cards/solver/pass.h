// One pass of an exact method over every layout that scores a threshold or more.
#pragma once

#include <optional>
#include <vector>

#include "games/answer.h"
#include "games/cards/solver/bound.h"

namespace levelmill::cards {

inline constexpr int32_t kAnyScore = INT32_MIN;

struct Pass {
  const Bound& bound;
  const Outlook* outlook = nullptr;  // with none, nothing is pruned
  int32_t threshold = kAnyScore;
  bool histogram = false;  // with no outlook; the outcome then has nothing else
  uint64_t memory_bytes = 0;
};

struct Found {
  int32_t score = 0;
  std::vector<Kind> kinds;  // by seat
};

struct Outcome {
  enum class End : uint8_t { done, budget, memory };
  End end = End::done;
  std::optional<Found> best;  // when done, the best of all, unless none reaches the threshold
  Count ways;                 // to that score
  Histogram histogram;
  uint64_t nodes = 0;
  uint64_t states = 0;
};

// The layout that has these symbols, by step.
inline Found found_along(const Bound& bound, int32_t score, std::span<const uint8_t> symbols) {
  const Terms& terms = bound.terms();
  Found found{score};
  for (const Seat& seat : terms.problem.seats) found.kinds.push_back(seat.fixed);
  for (size_t i = 0; i < bound.route().steps.size(); ++i) {
    found.kinds[bound.route().steps[i].seat] = terms.symbols[symbols[i]].kind;
  }
  return found;
}

}  // namespace levelmill::cards
