#include "games/cards/solver/strips/compile.h"

#include <map>
#include <set>

#include "games/cards/solver/strips/card_terms.h"
#include "games/cards/solver/strips/connectivity.h"

namespace levelmill::cards {
namespace {

class FactorCompiler {
 public:
  FactorCompiler(const Problem& problem, const StripOrder& order, Budget& budget)
      : problem_(problem),
        order_(order),
        budget_(budget),
        kinds_(problem.kinds()),
        alone_(order.free_cells.size() * kinds_) {
    for (const Cell cell : order.free_cells) result_.domains.push_back(problem.domain(cell));
  }

  std::optional<Decomposition> run(const Counters& counters) && {
    constexpr uint64_t kMostSummands = 1 << 20;  // for one card, between two looks at the budget
    constexpr uint64_t kBytesASummand = (kMaxSymbols + 1) * sizeof(int64_t);
    for (size_t cell = 0; cell < problem_.cells.size(); ++cell) {
      const KindSet allowed = problem_.domain(cell) & problem_.ground(cell).allowed;
      if (allowed == 0) return Decomposition{.refuted = true};
    }
    const CardTerms terms(problem_, order_);
    Unroller unroller(kinds_, result_.domains);
    for (const Cell cell : order_.all_cells) {
      for (size_t kind = 0; kind < kinds_; ++kind) {
        if (!contains(problem_.domain(cell), kind)) continue;
        add_linear_points(cell, kind);
        const uint64_t summands = terms.most_summands(cell, kind);
        if (summands > kMostSummands || !can_go_on(summands * kBytesASummand)) return std::nullopt;
        const size_t automata = result_.automata.size();
        std::vector<std::unique_ptr<SumAutomaton>> own = terms.of(cell, kind);
        const uint64_t words =
            most_words() / (problem_.cells.size() * kinds_ * std::max<size_t>(1, own.size()));
        for (std::unique_ptr<SumAutomaton>& term : own) {
          alone(cell, kind) += term->ceiling();
          add(unroller, std::move(term), words, order_.strip_of[cell], cell);
        }
        bytes_ += result_.automata.size() > automata ? summands * kBytesASummand : 0;
        unpaid_ += own.empty() ? 0 : summands * kinds_;
      }
    }
    for (size_t kind = 0; kind < kinds_; ++kind) {
      if (problem_.scorings[kind].connected == Connected::no) continue;
      add(unroller, connectivity_automaton(problem_, order_, kind), most_words_for_board(),
          Factor::kWholeBoard, 0);
    }
    for (const Counter& counter : counters.untracked)
      add(unroller, counter_automaton(counter), most_words_for_board(), Factor::kWholeBoard, 0);
    for (size_t step = 0; step < order_.free_cells.size(); ++step)
      add_table({static_cast<Step>(step)}, {&alone_[step * kinds_], kinds_}, strip_at(step), 1);
    if (!add_pairs()) return std::nullopt;
    return std::move(result_);
  }

 private:
  // For unrolling all the terms: about a tenth of a second.
  uint64_t most_words() const { return std::min<uint64_t>(1 << 25, budget_.limits().memory_bytes / 64); }
  // For a rule that spans the board. Where there are few layouts, the states that they reach cost less than
  // all.
  uint64_t most_words_for_board() const {
    constexpr uint64_t kWordsALayout = 8;
    constexpr uint64_t kLeastWords = 1 << 14;
    // A second or two. Such a rule says most about the score, and its arcs take little memory for their
    // words.
    const uint64_t most = std::min<uint64_t>(1 << 28, budget_.limits().memory_bytes / 8);
    return std::min(most,
                    kLeastWords + std::min<uint64_t>(problem_.layouts().saturated(), most) * kWordsALayout);
  }

  bool can_go_on(uint64_t more_bytes = 0) {
    constexpr uint64_t kLeastBytes = 1 << 20;
    return budget_.spend(std::exchange(unpaid_, 0)) &&
           budget_.fits(bytes_ + more_bytes + 1, std::max(kLeastBytes, budget_.limits().memory_bytes / 4));
  }

  // What `cell` earns where it holds `kind`.
  Points& alone(Cell cell, Kind kind) {
    return problem_.cells[cell].fixed == kFree ? alone_[order_.step_of[cell] * kinds_ + kind]
                                               : result_.constant;
  }

  void add_linear_points(Cell cell, Kind kind) {
    if (problem_.original[kind] == kEmpty) return;
    const Scoring& scoring = problem_.scorings[kind];
    const Ground& ground = problem_.ground(cell);
    alone(cell, kind) += Points{scoring.base + ground.add[kind]} * ground.times;
    linear_points(scoring, [&](AreaId id, auto points) {
      const Neighbourhood& area = problem_.area(id);
      alone(cell, kind) += Points{points(kEdge)} * area.edges(cell) * ground.times;
      for (const Cell other : area.cells(cell))
        add_pair(cell, kind, other, [&](Kind held) { return Points{points(held)} * ground.times; });
      unpaid_ += area.cells(cell).size() * (kinds_ + 16);
    });
  }

  template <class Earned>
  void add_pair(Cell cell, Kind kind, Cell other, Earned earned) {
    if (const Kind fixed = problem_.cells[other].fixed; fixed != kFree) {
      alone(cell, kind) += earned(fixed);
    } else if (problem_.cells[cell].fixed != kFree) {
      for (size_t held = 0; held < kinds_; ++held) alone(other, held) += earned(held);
    } else {
      const Step own = order_.step_of[cell];
      const Step theirs = order_.step_of[other];
      std::vector<Points>& table = pairs_[std::minmax(own, theirs)];
      if (table.empty()) bytes_ += kinds_ * kinds_ * sizeof(Points);
      table.resize(kinds_ * kinds_);
      for (size_t held = 0; held < kinds_; ++held)
        table[own < theirs ? kind * kinds_ + held : held * kinds_ + kind] += earned(held);
    }
  }

  void add(Unroller& unroller, std::unique_ptr<Automaton> automaton, uint64_t max_words, uint16_t strip,
           Cell centre) {
    constexpr uint64_t kBytesALayer = 512;  // of an automaton
    if (const std::optional<Diagram> diagram = unroller.unroll(*automaton, max_words, budget_))
      return add(*diagram, strip, centre, automaton->deterministic());
    bytes_ += automaton->scope().size() * kBytesALayer;
    result_.automata.push_back(std::move(automaton));
  }

  void add(const Diagram& diagram, uint16_t strip, Cell centre, bool deterministic = true) {
    constexpr uint64_t kWorkAnArc = 8;
    unpaid_ += (diagram.arcs.size() + 32) * kWorkAnArc;
    std::optional<Diagram> reduced = reduce(diagram);
    result_.refuted |= !reduced;
    if (!reduced) return;
    bytes_ += sizeof(Factor) + (reduced->arcs.size() + reduced->arc_starts.size()) * sizeof(Arc);
    result_.factors.emplace_back(std::move(*reduced), strip, centre).deterministic = deterministic;
  }

  uint16_t strip_at(Step step) const { return order_.strip_of[order_.free_cells[step]]; }

  // A pair goes to the lower strip of its cells. Where a still lower strip reads both cells too, the two take
  // half each: so both see the triangles and squares along their seam, which cannot all be at their best.
  bool add_pairs() {
    std::vector<std::set<uint16_t>> readers(order_.free_cells.size());
    for (const auto& [steps, table] : pairs_) {
      readers[steps.first].insert(strip_at(steps.second));
      readers[steps.second].insert(strip_at(steps.first));
    }
    return std::ranges::all_of(pairs_, [&](const auto& pair) {
      const auto [first, second] = pair.first;
      const uint16_t own = std::min(strip_at(first), strip_at(second));
      std::optional<uint16_t> lower;
      for (const uint16_t strip : readers[first])
        lower = strip < own && readers[second].contains(strip) ? strip : lower;
      add_table({first, second}, pair.second, own, lower ? 2 : 1);
      if (lower) add_table({first, second}, pair.second, *lower, 2);
      return can_go_on();
    });
  }

  // One of `shares` equal parts of a table over one step or two, with the first in its high digit.
  void add_table(std::initializer_list<Step> steps, std::span<const Points> table, uint16_t strip,
                 int shares) {
    static_assert(kStripScale.up % 2 == 0);
    Diagram diagram(static_cast<int>(kinds_));
    for (const Step step : steps) {
      const bool last = step == std::max(steps);
      const KindSet earlier = step == std::min(steps) ? 1 : result_.domains[std::min(steps)];
      for (uint32_t kind = 0; kind < kinds_; ++kind, diagram.end_kind()) {
        for (KindSet left = contains(result_.domains[step], kind) ? earlier : 0; left != 0;
             left &= left - 1) {
          const auto from = static_cast<uint32_t>(std::countr_zero(left));
          diagram.arcs.push_back(last ? Arc{from, 0, {in_units(table[from * kinds_ + kind]).count / shares}}
                                      : Arc{from, kind});
        }
      }
      diagram.end_layer(step, last ? 1 : kinds_);
    }
    add(diagram, strip, order_.free_cells[std::min(steps)]);
  }

  std::unique_ptr<Automaton> counter_automaton(const Counter& counter) const {
    auto sum = std::make_unique<SumAutomaton>(problem_, order_, kNoCell, 0);
    const SumId used = sum->add_sum(SumAutomaton::Adding::sum, 0);
    for (const Cell cell : order_.free_cells)
      sum->add_cell(used, cell, [&](Kind kind) { return counter.weight[kind]; });
    sum->count_up_to(used, counter.limit + 1);
    sum->finish([used, limit = counter.limit](
                    Sums sums) { return sums[used] <= limit ? std::optional(Points{}) : std::nullopt; },
                {});
    return sum;
  }

  const Problem& problem_;
  const StripOrder& order_;
  Budget& budget_;
  size_t kinds_;
  std::vector<Points> alone_;                                   // by step and kind
  std::map<std::pair<Step, Step>, std::vector<Points>> pairs_;  // by the kinds of the earlier and the later
  Decomposition result_;
  uint64_t unpaid_ = 0;
  uint64_t bytes_ = 0;
};

}  // namespace

std::optional<Decomposition> compile_factors(const Problem& problem, const Counters& counters,
                                             const StripOrder& order, Budget& budget) {
  return FactorCompiler(problem, order, budget).run(counters);
}

}  // namespace levelmill::cards
