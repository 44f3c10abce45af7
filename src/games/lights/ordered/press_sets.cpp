#include "games/lights/ordered/press_sets.h"

#include "games/lights/ordered/press_orders.h"
#include "games/lights/solver/solver.h"
#include "games/lights/solver/system.h"

namespace levelmill::lights::ordered {
namespace {

constexpr int64_t kMostPressesIn128Bits = 34;  // 34! < 2^128
constexpr int64_t kMostPresses = 512;

// The multisets of presses that reach the goal when any cell may be pressed. Each is in one way a word of the
// goal's coset, plus whole turns of presses, plus idle presses, which change no bound cell.
class PressSets {
 public:
  // Each takes presses in rising order of cell.
  struct Visitor {
    std::function<bool(std::span<const Cell>)> visit;  // false ends the listing
    std::function<CellLists(std::span<const Cell>)> stuck_components;
  };

  PressSets(const Position& position, const System& system, Meter& meter)
      : system_(system),
        footprints_(position.arena.frame().footprints()),
        states_(position.arena.rules().states),
        meter_(meter),
        extra_presses_(position.cells.size(), 1),
        banned_(position.cells.size()),
        claimed_(position.cells.size()) {
    for (const Part& part : system.parts()) {
      for (const QuietPattern& pattern : part.quiet().patterns)
        patterns_.push_back({cells_.size(), &pattern});
      cells_.insert(cells_.end(), part.presses().begin(), part.presses().end());
    }
    for (const Cell cell : cells_) extra_presses_[cell] = static_cast<uint8_t>(states_);
    has_idle_ = cells_.size() < position.arena.buttons().size();
  }

  // False where no presses meet these needs.
  bool aim_at(const Digits& needs) {
    if (std::ranges::any_of(system_.stuck_cells(), [&](Cell cell) { return needs[cell] != 0; })) return false;
    for (const Part& part : system_.parts()) {
      const std::optional<Digits> piece = part.any_solution(needs);
      if (!piece) return false;
      word_.insert(word_.end(), piece->begin(), piece->begin() + std::ssize(part.presses()));
    }
    return true;
  }

  // Visits, once each, multisets of so many presses, and among them all that have an order. No shorter one
  // may have an order. False where a visit ended it.
  bool list(int length, const Visitor& visitor) {
    visitor_ = &visitor;
    return list_words(0, 0, length);
  }

 private:
  struct Pattern {
    size_t offset;  // of its part in a word
    const QuietPattern* quiet;
  };

  // The word is final before `position`, and may have `left` more presses. It stays in its coset of the
  // patterns from `next` on, so nothing needs undoing.
  bool list_words(size_t next, size_t position, int left) {
    const bool is_last = next == patterns_.size();
    const size_t end = is_last ? word_.size() : patterns_[next].offset + patterns_[next].quiet->first;
    meter_.spend(10 + end - position);
    for (; position < end; ++position) left -= word_[position];
    if (left < 0) return true;
    if (is_last) return list_with_word(left);
    const QuietPattern& pattern = *patterns_[next].quiet;
    for (int factor = 1; list_words(next + 1, end, left); ++factor) {
      if (factor == pattern.radix) return true;
      meter_.spend(pattern.last - pattern.first);
      uint8_t* digits = &word_[patterns_[next].offset];
      for (size_t i = pattern.first; i <= pattern.last; ++i) {
        const int sum = digits[i] + pattern.presses[i];
        digits[i] = static_cast<uint8_t>(sum < states_ ? sum : sum - states_);
      }
    }
    return false;
  }

  bool list_with_word(int left) {
    if (!has_idle_ && left % states_ != 0) return true;
    meter_.spend(word_.size());
    presses_.clear();
    for (size_t i = 0; i < word_.size(); ++i) presses_.insert(presses_.end(), word_[i], cells_[i]);
    std::ranges::sort(presses_);
    return list_extras(left);
  }

  // Adds `left` presses. Once a cell has been tried, later branches ban it, so no multiset comes twice.
  bool list_extras(int left) {
    if (left == 0) return visitor_->visit(presses_);
    const std::vector<Cell> choices = next_extras(left);
    for (const Cell cell : choices) {
      const int times = extra_presses_[cell];
      const auto at = std::ranges::lower_bound(presses_, cell) - presses_.begin();
      presses_.insert(presses_.begin() + at, times, cell);
      if (!list_extras(left - times)) return false;
      presses_.erase(presses_.begin() + at, presses_.begin() + at + times);
      banned_[cell] = true;
    }
    for (const Cell cell : choices) banned_[cell] = false;
    return true;
  }

  // A component with no order needs a further press that changes one of its cells. Gives the fewest cells of
  // which one must be pressed, or none where the components need more than `left` presses between them.
  std::vector<Cell> next_extras(int left) {
    const CellLists stuck = visitor_->stuck_components(presses_);
    std::vector<Cell> fewest;
    claimed_.assign(claimed_.size(), false);
    int needed = 0;
    for (size_t component = 0; component < stuck.size(); ++component) {
      const std::vector<Cell> helpers = helpers_of(stuck[component], left);
      if (helpers.empty()) return {};
      if (fewest.empty() || helpers.size() < fewest.size()) fewest = helpers;
      if (std::ranges::any_of(helpers, [&](Cell cell) { return claimed_[cell]; })) continue;
      int cheapest = states_;
      for (const Cell cell : helpers) {
        claimed_[cell] = true;
        cheapest = std::min<int>(cheapest, extra_presses_[cell]);
      }
      needed += cheapest;
    }
    return needed <= left ? fewest : std::vector<Cell>();
  }

  // The cells that may yet be pressed, and that change one of these.
  std::vector<Cell> helpers_of(std::span<const Cell> cells, int left) {
    if (changers_.size() == 0) changers_ = footprints_.transposed(banned_.size());
    std::vector<Cell> helpers;
    for (const Cell cell : cells) {
      meter_.spend(20 * (1 + changers_[cell].size()));
      for (const Cell helper : changers_[cell]) {
        if (!banned_[helper] && extra_presses_[helper] <= left) helpers.push_back(helper);
      }
    }
    std::ranges::sort(helpers);
    helpers.erase(std::unique(helpers.begin(), helpers.end()), helpers.end());
    return helpers;
  }

  const System& system_;
  const CellLists& footprints_;
  CellLists changers_;  // by cell: the presses that change it. Made when first needed
  int states_;
  Meter& meter_;
  std::vector<Cell> cells_;  // by position in a word: the parts' presses, end to end
  std::vector<Pattern> patterns_;
  // By cell.
  Digits extra_presses_;  // the fewest presses of it that change no bound cell
  std::vector<bool> banned_;
  std::vector<bool> claimed_;

  bool has_idle_ = false;
  Digits word_;
  std::vector<Cell> presses_;
  const Visitor* visitor_ = nullptr;
};

// Counts the solutions of findings.bound presses.
template <size_t Words, class Number>
void count_sequences(const Position& position, PressSets& sets, const Question& question, Meter& meter,
                     Findings& findings) {
  const int64_t most = findings.bound < question.pars.low ? 0 : question.most_solutions;
  PressOrders<Words, Number> orders(position, findings.bound, meter);
  const auto visit = [&](std::span<const Cell> presses) {
    orders.set_presses(presses);
    if (!findings.solution) findings.solution = orders.find_order();
    if (!findings.solution) return true;
    if (most == 0) return false;
    if (const Number count = orders.count_orders(); count != Number(0)) findings.count += to_count(count);
    return findings.count.saturated() <= most;
  };
  const auto stuck_components = [&](std::span<const Cell> presses) {
    orders.set_presses(presses);
    return orders.stuck_components();
  };
  const bool whole = sets.list(static_cast<int>(findings.bound), {visit, stuck_components});
  findings.counted = whole && findings.solution;
}

const System& system_of(const Position& position, Budget& budget) {
  try {
    return position.setting.system(budget);
  } catch (const OutOfBudget&) {
    throw Stop{};
  }
}

}  // namespace

bool has_last_press(const Position& position) {
  for (const Digits& goal : position.goals()) {
    const auto is_bound = [&](Cell cell) { return goal[cell] != kAnyState; };
    for (const Cell cell : position.arena.buttons()) {
      const std::span<const Cell> footprint = position.arena.frame().footprints()[cell];
      const int own_change = std::ranges::binary_search(footprint, cell) ? 1 : 0;
      if (goal[cell] != own_change && std::ranges::any_of(footprint, is_bound)) return true;
    }
  }
  return false;
}

void search_press_sets(const Position& position, const Question& question, Meter& meter, Findings& findings) {
  const System& system = system_of(position, meter.budget());
  PressSets sets(position, system, meter);
  const Digits needs = position.setting.needs(position.cells);
  findings.unsolvable = !has_last_press(position) || !sets.aim_at(needs);
  if (findings.unsolvable) return;
  const Answer unordered = lights::solve(system, needs, meter.budget());
  findings.bound = std::max(findings.bound, unordered.score.value_or(unordered.score_bound.value_or(0)));
  if (meter.budget().ended()) return;
  for (; findings.bound <= std::min(question.pars.high, kMostPresses); ++findings.bound) {
    if (findings.bound <= kMostPressesIn128Bits) {
      count_sequences<1, __uint128_t>(position, sets, question, meter, findings);
    } else if (findings.bound <= 64) {
      count_sequences<1, Count>(position, sets, question, meter, findings);
    } else {
      count_sequences<kMostPresses / 64, Count>(position, sets, question, meter, findings);
    }
    if (findings.solution) return;
  }
}

}  // namespace levelmill::lights::ordered
