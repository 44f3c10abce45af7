// The score of a problem that is pairs_only():
//
//   score = constant + the `alone` of each free cell + the `pair` of each two free neighbours
//
// A symbol is a kind that has stock. They are numbered apart, since a table has a digit for each.
#pragma once

#include <array>
#include <vector>

#include "games/cards/solver/counters.h"

namespace levelmill::cards {

using Symbol = uint8_t;
// In points. Each is part of a layout's score, so within Problem::magnitude.
using BySymbol = std::array<int32_t, kMaxSymbols>;

struct PairTerms {
  explicit PairTerms(const Problem& source);

  const Problem& problem;
  std::vector<Kind> kinds;                    // by symbol, rising
  std::array<Symbol, kMaxSymbols> symbols{};  // by kind
  Points constant;
  std::vector<BySymbol> alone;  // by cell
  std::vector<BySymbol> pair;   // symmetric

  int symbol_count() const { return static_cast<int>(kinds.size()); }
};

}  // namespace levelmill::cards
