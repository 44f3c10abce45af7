// The score in the form that the exact methods need:
//
//   score = constant + the `alone` of each open seat + the `pair` of each two that touch - regrets
//
// Under rules of pairs there are no regrets. Otherwise the first three terms give each card the most that its
// `when` and `unhappy` rules could, and its regret, never negative, is what it misses of that.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "games/cards/problem.h"
#include "games/cards/solver/watchers.h"

namespace levelmill::cards {

inline constexpr int kMaxSymbols = 2 * kMaxKinds + 1;
using BySymbol = std::array<int32_t, kMaxSymbols>;
using SymbolSet = uint64_t;

struct SeatTerms {
  bool open = false;      // the solver chooses its symbol: it is free, or its fixed card has two symbols
  SymbolSet allowed = 0;  // where open
  BySymbol alone{};
  // By symbol, or at 0 for a seat that is not open: its share with no regret, less the `linear` terms of its
  // open neighbours; and its watcher's state before it has seen them.
  BySymbol ceiling{};
  std::array<Watchers::State, kMaxSymbols> start{};
};

struct Terms {
  explicit Terms(const Problem& source);

  // Builds the watchers, unless the rules are too intricate. That tightens the ceilings where there are
  // regrets.
  void watch(Budget& budget);

  const Problem& problem;
  ShareRules shares;
  std::vector<Symbol> symbols;  // what an open seat can hold
  std::vector<int> stock;       // by kind, with the fixed cards of open seats
  std::vector<bool> scarce;     // by kind: whether its stock can run out

  int64_t constant = 0;
  std::vector<SeatTerms> seats;
  std::vector<BySymbol> pair;  // symmetric
  std::optional<Watchers> watchers;

  int symbol_count() const { return static_cast<int>(symbols.size()); }
  bool has_regrets() const { return shares.any_watched(); }
};

}  // namespace levelmill::cards
