#include "games/cards/solver/table/table.h"

#include <cassert>

#include "games/cards/solver/search.h"
#include "games/cards/solver/sweep.h"
#include "games/cards/solver/table/cutting_planes.h"
#include "games/cards/solver/table/window_trellis.h"

namespace levelmill::cards {
namespace {

class TableCursor {
 public:
  static constexpr uint64_t kStatesACheck = 1 << 12;

  TableCursor(const TableSweeper& sweeper, const CostToGo& table)
      : sweeper_(sweeper), terms_(sweeper.terms()), table_(table), path_(sweeper.order().steps.size() + 1) {
    for (const Kind kind : terms_.kinds) {
      kinds_ |= kind_set(kind);
      prices_[kind] = sweeper.counters().price(kind, table.multipliers);
    }
  }

  Points start() const { return terms_.constant; }
  KindSet kinds(size_t /*step*/) const { return kinds_; }
  static uint64_t take_work(uint64_t states) { return 8 * states; }
  static uint64_t bytes() { return 0; }

  // The cells from this step on take no more cards of a kind than there are cells.
  void enter(size_t index, const std::array<int64_t, kMaxCounters>& left) {
    const std::vector<WindowStep>& steps = sweeper_.order().steps;
    Choice& choice = path_[index];
    choice.kept = choice.window / steps[index].repeat;
    choice.rest = table_.offsets[index + 1];
    const auto cells = static_cast<int64_t>(steps.size() - index);
    for (size_t c = 0; c < sweeper_.counters().tracked.size(); ++c)
      choice.rest += table_.multipliers[c] * std::min(left[c], cells);
  }

  Placed place(size_t index, Kind kind, Points score, Points threshold) {
    const WindowStep& step = sweeper_.order().steps[index];
    const Symbol symbol = path_[index].symbol = terms_.symbols[kind];
    score += {sweeper_.alone(index, symbol)};
    for (const Step earlier : step.neighbours()) score += {terms_.pair[path_[earlier].symbol][symbol]};
    const uint32_t window = path_[index + 1].window = path_[index].kept + symbol * step.stride;
    const BoundUnits rest =
        BoundUnits{sweeper_.layer(table_, index + 1)[window]} + path_[index].rest - prices_[kind];
    const auto [up, down] = sweeper_.scale();
    return {score, (score - threshold).count * up + rest.count * down >= 0};
  }

 private:
  struct Choice {
    uint32_t window = 0;  // before the step
    uint32_t kept = 0;    // that, less the digits that the step drops
    BoundUnits rest;      // the next layer's offset, and the price of the cards that can still be placed
    Symbol symbol = 0;
  };

  const TableSweeper& sweeper_;
  const PairTerms& terms_;
  const CostToGo& table_;
  KindSet kinds_ = 0;
  std::array<BoundUnits, kMaxSymbols> prices_;  // by kind
  std::vector<Choice> path_;                    // by step
};

class TableRelaxation final : public Relaxation {
 public:
  TableRelaxation(PairTerms terms, std::optional<RuleAutomata> automata, const Counters& counters,
                  WindowOrder order, const TableTuning& tuning, Budget& budget)
      : terms_(std::move(terms)),
        sweeper_(terms_, counters, std::move(order)),
        tuned_(tune_table(sweeper_, tuning, budget)),
        variables_{terms_.problem, counters, sweeper_.order().cells, sweeper_.pair_range()} {
    if (automata) keys_.emplace(std::move(*automata), terms_, sweeper_.order().cells);
  }

  Pricing pricing() const override {
    return {sweeper_.scale(), tuned_.table.multipliers, sweeper_.at_most(tuned_.table)};
  }
  Points typical_gap() const override { return variables_.typical_gap; }
  uint64_t entries() const override { return sweeper_.order().windows; }
  uint64_t sweeps() const override { return tuned_.sweeps; }

  Outcome sweep(const Pass& whole, Budget& budget) override {
    Pass pass = whole;
    pass.memory_bytes -= std::min(pass.memory_bytes, sweeper_.table_bytes());
    return sweep_trellis(
        variables_, pass,
        build_window_trellis(sweeper_, tuned_.table, keys_ ? &*keys_ : nullptr, pass, budget), pricing(),
        budget);
  }

  Outcome search(const Pass& pass, Budget& budget) override {
    assert(!keys_);
    return Search(variables_, pass, TableCursor(sweeper_, tuned_.table), budget).run();
  }

 private:
  PairTerms terms_;
  TableSweeper sweeper_;
  TunedTable tuned_;
  Variables variables_;
  std::optional<FrontierKeys> keys_;
};

}  // namespace

std::optional<uint64_t> table_windows(const Problem& problem, uint64_t max_windows) {
  const std::optional<WindowOrder> order = order_windows(PairTerms(problem), max_windows);
  return order ? std::optional(order->windows) : std::nullopt;
}

std::unique_ptr<Relaxation> relax_by_table(const Problem& problem, const Counters& counters,
                                           uint64_t max_windows, const TableTuning& tuning, Budget& budget) {
  if (!problem.likes_are_pairs() || !counters.untracked.empty()) return nullptr;
  PairTerms terms(problem);
  std::optional<WindowOrder> order = order_windows(terms, max_windows);
  // Any such table fits, but a large one may have to wait for its turn.
  if (!order || !budget.fits(order->windows, std::max(max_windows, budget.limits().memory_bytes / 8)))
    return nullptr;
  std::optional<RuleAutomata> automata;
  if (!problem.pairs_only()) {
    automata = RuleAutomata::build(terms, budget);
    if (!automata) return nullptr;
  }
  return std::make_unique<TableRelaxation>(std::move(terms), std::move(automata), counters, std::move(*order),
                                           tuning, budget);
}

}  // namespace levelmill::cards
