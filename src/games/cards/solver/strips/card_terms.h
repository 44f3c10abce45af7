// One card's part of the score, as terms. With t the `times` of its cell, and a first step of `base`, `likes`
// and `each`, the card's score is the sum of:
//
//   t * (base + its terrain's add + linear_points())       which needs no automaton
//   t * the points of each `each` that is distinct
//   t * (its `score` - the first step), where a `when` replaces that
//   t * the points of each `when` that adds and holds
//   its `unhappy` term
//
// The last is turned round: an unhappy card's term holds what the cards that see it earn from that.
#pragma once

#include <memory>
#include <vector>

#include "games/cards/solver/strips/sum_automaton.h"

namespace levelmill::cards {

// Calls visit(area, points) for `likes` and each `each` that is not distinct. points(subject) is what one
// place of the area that holds that subject earns.
template <class Visit>
void linear_points(const Scoring& scoring, Visit visit) {
  if (std::ranges::any_of(scoring.likes, std::identity()))
    visit(scoring.neighbours, [&](Kind subject) -> int64_t { return scoring.likes[subject]; });
  for (const Each& each : scoring.each) {
    if (each.count.distinct) continue;
    visit(each.count.area,
          [&](Kind subject) -> int64_t { return contains(each.count.subjects, subject) ? each.points : 0; });
  }
}

class CardTerms {
 public:
  CardTerms(const Problem& problem, const StripOrder& order);

  // No fewer than the summands of all the terms of(cell, kind), and far quicker to find.
  uint64_t most_summands(Cell cell, Kind kind) const;
  // All but the linear points, and a term of 0 for each of its `needs`.
  std::vector<std::unique_ptr<SumAutomaton>> of(Cell cell, Kind kind) const;

 private:
  // A cell that sees another, if it holds one of `kinds`, which all have an `unhappy` term.
  struct Viewer {
    Cell cell;
    KindSet kinds;
  };
  void add_unhappy_terms(Cell cell, Kind kind, std::vector<std::unique_ptr<SumAutomaton>>& terms) const;

  const Problem& problem_;
  const StripOrder& order_;
  std::vector<uint64_t> reads_;               // by kind: the places of all its different counts
  std::vector<std::vector<Viewer>> viewers_;  // by the cell that they see
};

}  // namespace levelmill::cards
