// The score of a problem whose likes_are_pairs():
//
//   score = constant + the `alone` of each free cell + the `pair` of each two free neighbours - penalties
//
// Where it is pairs_only() there are no penalties. Otherwise RuleAutomata adds to the first three terms the
// most that each card's `when` and `unhappy` rules could give, and its penalty is what it misses of that.
//
// A symbol is a kind that has stock. They are numbered apart, since a table has a digit for each.
#pragma once

#include <array>
#include <vector>

#include "games/cards/solver/counters.h"

namespace levelmill::cards {

inline constexpr int kMaxPairNeighbours = 8;

using Symbol = uint8_t;
// In points. Each sums a few hundred of the rules' numbers at most, so it is far inside 32 bits.
using BySymbol = std::array<int32_t, kMaxSymbols>;

struct PairTerms {
  explicit PairTerms(const Problem& source);

  const Problem& problem;
  std::vector<Kind> kinds;                    // by symbol, rising
  std::array<Symbol, kMaxSymbols> symbols{};  // by kind
  KindSet may_be_unhappy = 0;                 // none where no card cares
  Points constant;
  std::vector<BySymbol> alone;  // by cell
  std::vector<BySymbol> pair;   // symmetric

  int symbol_count() const { return static_cast<int>(kinds.size()); }
  // What a `viewer` earns from a neighbour of this kind that is unhappy. A `pair` holds it where it is above
  // 0.
  int32_t unhappy_points(Kind viewer, Kind kind) const {
    return contains(may_be_unhappy, kind) ? problem.scorings[viewer].likes_unhappy : 0;
  }
};

}  // namespace levelmill::cards
