#include "games/cards/solver/table/pair_terms.h"

#include <cassert>

namespace levelmill::cards {

PairTerms::PairTerms(const Problem& source) : problem(source), alone(source.cells.size()) {
  assert(problem.pairs_only());
  const std::vector<Scoring>& scorings = problem.scorings;
  const auto both_ways = [&](Kind a, Kind b) { return scorings[a].likes[b] + scorings[b].likes[a]; };
  for (int kind = 0; kind < problem.kinds(); ++kind) {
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
      if (fixed != kFree) constant += {scorings[fixed].likes[beside]};
      for (int s = 0; s < symbol_count() && fixed == kFree; ++s)
        alone[cell][s] += both_ways(kinds[s], beside);
    }
  }
}

}  // namespace levelmill::cards
