#include "games/cards/rating/placer.h"

#include <algorithm>

#include "games/cards/legal_layouts.h"

namespace levelmill::cards {
namespace {

// Where every number is taken, the last kind is "empty", and that has to do.
Problem with_open_kind(Problem problem) {
  const int cells = static_cast<int>(problem.free_cells.size());
  if (problem.kinds() == kEdge) {
    problem.stock.back() += cells;
  } else {
    problem.scorings.emplace_back();
    problem.original.push_back(kEmpty);
    problem.stock.push_back(cells);
  }
  return problem;
}

}  // namespace

RulePlacer::RulePlacer(const Problem& problem)
    : problem_(with_open_kind(problem)),
      all_open_(problem.free_cells.size(), problem_.kinds() - 1),
      layout_(problem_, WalkTest::necessary) {}

void RulePlacer::clear() { layout_.deal(all_open_, unused_); }

int64_t RulePlacer::merit(int place, Kind kind) {
  constexpr int64_t kMostRise = 1 << 16;
  const int64_t before = layout_.score();
  layout_.replace(problem_.free_cells[place], kind);
  if (!layout_.rescore()) return 0;
  const int64_t gain = layout_.score() - before;
  layout_.violates_at_most(INT64_MAX, unused_);
  const int64_t rise = std::clamp(layout_.trial_violation() - layout_.violation(), -kMostRise, kMostRise);
  layout_.undo();
  return gain - rise * kMeritOfViolation;
}

void RulePlacer::place(int place, Kind kind) {
  layout_.replace(problem_.free_cells[place], kind);
  if (!layout_.rescore()) return;
  layout_.violates_at_most(INT64_MAX, unused_);
  layout_.keep();
}

std::optional<int32_t> RulePlacer::score() const {
  if (layout_.violation() > 0 || !quickly_walked(problem_, layout_.kinds())) return std::nullopt;
  return static_cast<int32_t>(layout_.score());
}

}  // namespace levelmill::cards
