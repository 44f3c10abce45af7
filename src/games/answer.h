// What is known about a level: a solver's results, or the claims of an input file.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/count.h"
#include "games/explanation.h"
#include "rating/model.h"

namespace levelmill {

// In the game's own terms: cells to press, a kind for each cell, cells in order.
using Solution = std::vector<uint16_t>;

// The number of layouts at each score that has any, by rising score.
using Histogram = std::vector<std::pair<int64_t, Count>>;

struct ScoredSolution {
  int64_t score = 0;
  Solution solution;
  bool operator==(const ScoredSolution&) const = default;
};

// A result that is present is proven. One that a limit left open is absent, and a true bound stands in for
// it.
struct Answer {
  std::optional<bool> solvable;
  std::optional<int64_t> score;        // par or perfect
  std::optional<int64_t> score_bound;  // no solution beats it: par_at_least or perfect_at_most
  std::optional<Count> solutions;      // 0 where unsolvable
  std::optional<Count> solutions_at_least;
  std::optional<Solution> solution;  // a best one; where `score` is absent, the best found
  std::optional<Histogram> histogram;
  std::optional<Count> layouts;  // how many arrangements the verdict covers, where the game can say
  // The SolveOptions::list best solutions, or all if there are fewer, best first. Empty where a limit ended
  // the proof that they are the best.
  std::vector<ScoredSolution> listed;

  // Set by the solver's caller.
  std::optional<int64_t> best_found;  // the referee's score for `solution`, where `score` is absent
  bool uncounted = false;             // no count was asked for, and the rest is proven

  // For `solve --stats`.
  std::string method;
  std::vector<std::pair<std::string_view, uint64_t>> counters;

  bool proven() const { return solvable && (solutions || uncounted); }
  bool has_list() const { return !listed.empty() || solvable == false; }
};

struct Medals {
  int32_t pass = 0;
  int32_t good = 0;
  int32_t perfect = 0;
  bool operator==(const Medals&) const = default;
};

// How much of a level is measured.
enum class RatingDepth : uint8_t {
  basic,     // the features and medals of the game's first model
  reasoned,  // also those that come from explaining the level, or from playing it well
};

struct Rating {
  Features features{};
  std::optional<Medals> medals;
  TechniqueSet techniques;  // those that its explanation uses; empty at basic depth
};

}  // namespace levelmill
