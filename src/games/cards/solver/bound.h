// An upper bound on what the rest of a route can earn.
//
// Charge a price for each card, and let the stock be endless. The best that is left then depends on the
// window alone, and a backward sweep finds it for every window. That value, plus the price of the cards
// really left, is at least what those cards can earn: a Lagrangian bound. It holds for any prices, and
// ignores regrets.
#pragma once

#include <memory>
#include <vector>

#include "base/budget.h"
#include "games/cards/solver/route.h"
#include "kernels/cards/max_plus.h"

namespace levelmill::cards {

using Prices = std::array<int64_t, kSubjects>;  // by kind, in table units
using Stock = std::array<int, kSubjects>;

// A table unit is down / up points. One of the two is 1.
struct Scale {
  int64_t up = 1;
  int64_t down = 1;

  int64_t units_above(int64_t points) const;
  int64_t points_below(int64_t units) const;
};

// The table for one set of prices.
struct Outlook {
  Prices prices{};
  std::unique_ptr<int16_t[]> values;  // see Bound::layer
  std::vector<int64_t> offsets;       // by step, and one more: added to each of the layer's values
  int64_t total = 0;                  // the bound on the whole route, in units
};

class Bound {
 public:
  Bound(const Terms& terms, Route route);

  const Terms& terms() const { return terms_; }
  const Route& route() const { return route_; }
  Scale scale() const { return scale_; }
  uint64_t outlook_bytes() const { return starts_.back() * sizeof(int16_t); }
  // The widest gap between two `pair` terms, or 1.
  int32_t pair_range() const { return pair_range_; }

  // What the methods add to a score at a step, besides `pair` for its near neighbours. A step pays in advance
  // for a later neighbour that is cut off, and that one adds cut_pair().
  int32_t alone(size_t step, int symbol) const {
    const Step& at = route_.steps[step];
    return terms_.seats[at.seat].alone[symbol] + at.cut_later * advance_[symbol];
  }
  int32_t cut_pair(int earlier, int symbol) const { return terms_.pair[earlier][symbol] - advance_[earlier]; }

  // Fills `outlook` for its prices. False where the budget ended first; with none, it runs to its end.
  bool sweep(Outlook& outlook, Budget* budget) const;
  // By window: the best from `step` on.
  const int16_t* layer(const Outlook& outlook, size_t step) const { return &outlook.values[starts_[step]]; }
  // What to add to those values for the cards that are left at `step`.
  int64_t offset(const Outlook& outlook, size_t step, const Stock& left) const;
  // The cards of one layout that reaches the outlook's total.
  Stock cards_used(const Outlook& outlook) const;
  // No layout scores more.
  int64_t score_at_most(const Outlook& outlook) const {
    return terms_.constant + scale_.points_below(outlook.total);
  }

 private:
  void split_cut_pairs();
  void choose_scale();
  kernels::MaxPlusStep plan_step(size_t index) const;
  int64_t& units_alone(size_t step, int symbol) {
    return units_alone_[step * terms_.symbols.size() + symbol];
  }
  // The step's own gains less the prices, and far below the rest for a symbol that is not allowed.
  std::array<int64_t, kMaxSymbols> priced(size_t step, const Prices& prices) const;

  const Terms& terms_;
  Route route_;
  int32_t pair_range_ = 1;
  BySymbol advance_{};  // advance_[a] + rest_[b] >= pair[a][b]
  BySymbol rest_{};
  Scale scale_;
  int64_t spread_ = 0;  // no value of a table is further from 0
  std::vector<BySymbol> units_pair_;
  std::vector<int64_t> units_alone_;
  std::vector<kernels::MaxPlusStep> plans_;
  std::vector<uint8_t> plan_of_;  // by step
  std::vector<size_t> starts_;
};

}  // namespace levelmill::cards
