// An upper bound on what the remaining steps can earn, as a table by window.
//
// Charge each card its Lagrange multiplier, and let the stock be endless. The best that is left then depends
// on the window alone, and a backward sweep finds it for every window. That value, plus the price of the
// cards really left, is at least what those cards can earn.
#pragma once

#include <memory>
#include <vector>

#include "base/budget.h"
#include "games/cards/solver/table/window_order.h"
#include "kernels/cards/max_plus.h"

namespace levelmill::cards {

// The table for one set of multipliers.
struct CostToGo {
  Multipliers multipliers{};
  std::unique_ptr<int16_t[]> values;  // in BoundUnits; see TableSweeper::layer
  std::vector<BoundUnits> offsets;    // by step, and one more: added to each of the layer's values
  BoundUnits total;                   // the bound on all the steps
};

// Fills and reads the tables of one level.
class TableSweeper {
 public:
  TableSweeper(const PairTerms& terms, const Counters& counters, WindowOrder order);

  const PairTerms& terms() const { return terms_; }
  const Counters& counters() const { return counters_; }
  const WindowOrder& order() const { return order_; }
  Scale scale() const { return scale_; }
  uint64_t table_bytes() const { return starts_.back() * sizeof(int16_t); }
  // The widest gap between two `pair` terms, or 1.
  Points pair_range() const { return pair_range_; }
  int32_t alone(size_t step, int symbol) const { return terms_.alone[order_.cells[step]][symbol]; }

  // Fills `table` for its multipliers. False where the budget ended first; with none, it runs to its end.
  bool sweep(CostToGo& table, Budget* budget) const;
  // By window: the best from `step` on.
  const int16_t* layer(const CostToGo& table, size_t step) const { return &table.values[starts_[step]]; }
  // By counter: what one layout that reaches the table's total takes.
  std::array<int64_t, kMaxCounters> cards_used(const CostToGo& table) const;
  // No layout scores more.
  Points at_most(const CostToGo& table) const { return terms_.constant + scale_.points_below(table.total); }

 private:
  using Gains = std::array<BoundUnits, kMaxSymbols>;  // by symbol

  void choose_scale();
  kernels::MaxPlusStep plan_step(size_t index) const;
  Gains prices(const Multipliers& multipliers) const;
  // The step's own gains less the prices.
  Gains priced(size_t step, const Gains& prices) const;

  const PairTerms& terms_;
  const Counters& counters_;
  WindowOrder order_;
  Points pair_range_{1};
  Scale scale_;
  BoundUnits spread_;                 // no value of a table is further from 0
  std::vector<BySymbol> units_pair_;  // in BoundUnits
  std::vector<kernels::MaxPlusStep> plans_;
  std::vector<Step> plan_of_;  // by step
  std::vector<size_t> starts_;
};

}  // namespace levelmill::cards
