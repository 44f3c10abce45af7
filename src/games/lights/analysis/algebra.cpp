#include "games/lights/analysis/algebra.h"

#include <algorithm>
#include <utility>

#include "games/lights/solver/system.h"

namespace levelmill::lights {
namespace {

Count product_of(const std::vector<int>& factors) {
  constexpr uint64_t kLargestPart = UINT64_MAX / kMaxStates;
  Count product = 1;
  uint64_t part = 1;
  for (const int factor : factors) {
    if (part > kLargestPart) product *= std::exchange(part, 1);
    part *= factor;
  }
  return product * part;
}

// Modulo a prime power, the quiet patterns need as many generators as they do modulo the prime.
int rank_of(const Setting& setting) {
  Rules rules = setting.frame().rules();
  const int states = rules.states;
  size_t rank = SIZE_MAX;
  for (const int prime : {2, 3, 5, 7}) {
    if (prime == states) return static_cast<int>(setting.system().image_radices().size());
    if (states % prime != 0) continue;
    rules.states = prime;
    Budget unlimited;
    rank = std::min(
        rank,
        System(rules, setting.frame().footprints(), setting.target(), unlimited).image_radices().size());
  }
  return static_cast<int>(rank);
}

std::vector<Digits> quiet_patterns_of(const Setting& setting) {
  const Rules& rules = setting.frame().rules();
  std::vector<Digits> patterns;
  for (const Part& part : setting.system().parts()) {
    for (const QuietPattern& pattern : part.quiet().patterns) {
      if (patterns.size() == kMostQuietPatternsListed) return patterns;
      Digits& presses = patterns.emplace_back(rules.board.size());
      for (size_t at = 0; at < part.presses().size(); ++at) presses[part.presses()[at]] = pattern.presses[at];
    }
  }
  for (int cell = 0; cell < rules.board.size() && patterns.size() < kMostQuietPatternsListed; ++cell) {
    if (!rules.is_locked(cell) && !setting.matters(cell)) patterns.emplace_back(rules.board.size())[cell] = 1;
  }
  return patterns;
}

}  // namespace

Algebra algebra_of(const Setting& setting) {
  const Rules& rules = setting.frame().rules();
  const auto power = [&](int exponent) { return product_of(std::vector<int>(exponent, rules.states)); };
  Algebra facts;
  facts.presses = rules.board.size() - static_cast<int>(rules.locked.size());
  facts.bound_cells = rules.board.size() - static_cast<int>(std::ranges::count(setting.target(), kAnyState));
  // The image of Goal::same has one more generator, which is no press.
  facts.rank = rank_of(setting) - (rules.goal == Goal::same ? 1 : 0);
  facts.nullity = facts.presses - facts.rank;
  facts.solvable_boards = product_of(setting.system().image_radices());
  facts.solvable_one_in = power(facts.bound_cells) / facts.solvable_boards;
  facts.quiet_count = power(facts.presses) * rules.goal_shifts() / facts.solvable_boards;
  facts.quiet_patterns = quiet_patterns_of(setting);
  return facts;
}

}  // namespace levelmill::lights
