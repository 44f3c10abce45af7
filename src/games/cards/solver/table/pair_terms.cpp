#include "games/cards/solver/table/pair_terms.h"

#include <algorithm>
#include <cassert>

namespace levelmill::cards {

PairTerms::PairTerms(const Problem& source) : problem(source), alone(source.cells.size()) {
  assert(problem.likes_are_pairs());
  const std::vector<Scoring>& scorings = problem.scorings;
  const auto likes = [&](Kind a, Kind b) { return scorings[a].likes[b] + std::max(0, unhappy_points(a, b)); };
  const auto both_ways = [&](Kind a, Kind b) { return likes(a, b) + likes(b, a); };
  const bool anyone_cares = std::ranges::any_of(scorings, &Scoring::likes_unhappy);
  for (int kind = 0; kind < problem.kinds(); ++kind) {
    may_be_unhappy |= anyone_cares && score_range(problem, kind).low < 0 ? kind_set(kind) : 0;
    symbols[kind] = static_cast<Symbol>(kinds.size());
    if (problem.stock[kind] > 0) kinds.push_back(kind);
  }
  pair.resize(kinds.size());
  for (int a = 0; a < symbol_count(); ++a) {
    for (int b = 0; b < symbol_count(); ++b) pair[a][b] = both_ways(kinds[a], kinds[b]);
  }

  const Neighbourhood& area = problem.areas[0];
  for (int cell = 0; cell < std::ssize(problem.cells); ++cell) {
    const auto own = [&](Kind kind) {
      return scorings[kind].base + area.edges(cell) * scorings[kind].likes[kEdge];
    };
    const Kind fixed = problem.cells[cell].fixed;
    if (fixed != kFree) constant += {own(fixed)};
    for (int s = 0; s < symbol_count() && fixed == kFree; ++s) alone[cell][s] = own(kinds[s]);
    for (const Cell other : area.cells(cell)) {
      const Kind beside = problem.cells[other].fixed;
      if (beside == kFree) continue;
      if (fixed != kFree) constant += {likes(fixed, beside)};
      for (int s = 0; s < symbol_count() && fixed == kFree; ++s)
        alone[cell][s] += both_ways(kinds[s], beside);
    }
  }
}

}  // namespace levelmill::cards
