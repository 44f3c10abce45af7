#include "games/cards/rating/rule_breaker.h"

#include <algorithm>
#include <bit>

#include "games/cards/legal_layouts.h"

namespace levelmill::cards {

RuleBreaker::RuleBreaker(const Problem& problem, int64_t gain_a_cell, Digest key)
    : problem_(problem),
      gain_a_cell_(std::max<int64_t>(gain_a_cell, 16)),
      layout_(problem, WalkTest::necessary),
      random_(key, 2) {}

int32_t RuleBreaker::play(std::span<const Kind> start, int32_t perfect, int64_t moves) {
  constexpr int64_t kCellsABrokenRule = 5;
  constexpr int kMostWalkTests = 32;
  const int64_t penalty = gain_a_cell_ * kCellsABrokenRule / kBrokenRule;  // for each unit of violation
  layout_.deal(start, random_);
  int64_t best = layout_.score();
  int failed_walks = 0;
  for (int64_t left = moves; left > 0 && best < perfect && failed_walks < kMostWalkTests; --left) {
    const int64_t before = layout_.score();
    const Cell cell = random_.pick(problem_.free_cells);
    if (problem_.long_hand && random_.below(2) == 0) {
      layout_.replace(cell, random_.below(problem_.kinds()));
    } else {
      layout_.swap(cell, random_.pick(problem_.free_cells));
    }
    if (!layout_.rescore()) continue;
    // In quarters, about -log2 of a random fraction. The temperature falls from one cell's gain to 0.
    const uint64_t bits = random_.next();
    const int64_t quarters = 4 * std::countl_zero(bits) + static_cast<int64_t>(bits % 4);
    const int64_t room =
        (layout_.score() - before) * kUnitsAPoint + gain_a_cell_ * left / moves * quarters / 4;
    const int64_t rise = room / penalty - (room % penalty < 0 ? 1 : 0);
    if (!layout_.violates_at_most(layout_.violation() + rise, random_)) {
      layout_.undo();
      continue;
    }
    layout_.keep();
    if (layout_.violation() > 0 || layout_.score() <= best) continue;
    if (quickly_walked(problem_, layout_.kinds())) {
      best = layout_.score();
    } else {
      ++failed_walks;
    }
  }
  return static_cast<int32_t>(best);
}

}  // namespace levelmill::cards
