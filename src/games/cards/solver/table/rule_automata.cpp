#include "games/cards/solver/table/rule_automata.h"

#include <algorithm>
#include <bit>

#include "games/cards/solver/state_set.h"

namespace levelmill::cards {

// A card's share is its score without its `unhappy` term and, where that is negative, what its neighbours
// earn from it. Its excess is that less what the pair terms hold for it, and its ceiling is its largest
// excess.
class RuleAutomata::Builder {
 public:
  explicit Builder(PairTerms& terms) : terms_(terms), problem_(terms.problem), enough_(problem_.kinds()) {
    built_.symbols_ = terms.kinds.size();
    built_.watched_ = terms.may_be_unhappy;
  }

  std::optional<RuleAutomata> run(Budget& budget) && {
    constexpr uint64_t kWorkASummary = 64;
    for (int kind = 0; kind < problem_.kinds(); ++kind) {
      if (!note_conditions(kind)) return std::nullopt;
    }
    built_.starts_.resize(problem_.cells.size() * built_.symbols_);
    for (size_t cell = 0; cell < problem_.cells.size(); ++cell) {
      const Kind fixed = problem_.cells[cell].fixed;
      if (fixed != kFree) terms_.constant += {add_start(cell, fixed, 0)};
      for (Symbol symbol = 0; symbol < built_.symbols_ && fixed == kFree; ++symbol)
        terms_.alone[cell][symbol] += add_start(cell, terms_.kinds[symbol], symbol);
    }
    budget.spend(known_.size() * kWorkASummary);
    if (too_large()) return std::nullopt;
    return std::move(built_);
  }

 private:
  // What a card has learnt from some of its neighbours. It has no padding, so its bytes are its key.
  struct Summary {
    int32_t liked = 0;
    int32_t if_unhappy = 0;  // what they earn if it is unhappy
    Kind kind = 0;
    Symbol owner = 0;
    uint8_t unread = 0;
    std::array<uint8_t, kSubjects + 3> around{};  // by subject, up to `enough_`
  };
  struct Start {
    State state = 0;
    int32_t ceiling = 0;
  };

  // So every State fits.
  bool too_large() const { return known_.size() > 1 << 14; }

  bool note_conditions(Kind kind) {
    const Scoring& scoring = problem_.scorings[kind];
    for (const When& when : scoring.whens) {
      built_.watched_ |= kind_set(kind);
      for (const Condition& condition : when.all) {
        if (condition.count.area != AreaId{}) return false;
        const int enough =
            condition.at_most < kMaxPairNeighbours ? condition.at_most + 1 : condition.at_least;
        for (KindSet left = condition.count.subjects; left != 0; left &= left - 1) {
          uint8_t& known = enough_[kind][std::countr_zero(left)];
          known = std::max<int>(known, std::min(enough, kMaxPairNeighbours));
        }
      }
    }
    return !may_lose_unhappy_term(scoring);
  }

  // Gives what the pair terms hold for the neighbour's `unhappy` term.
  int32_t see(Summary& summary, Kind subject) const {
    if (!built_.watches(summary.kind)) return 0;
    summary.liked += problem_.scorings[summary.kind].likes[subject];
    summary.around[subject] += summary.around[subject] < enough_[summary.kind][subject] ? 1 : 0;
    const int32_t points = subject == kEdge ? 0 : terms_.unhappy_points(subject, summary.kind);
    summary.if_unhappy += points;
    return std::max(0, points);
  }

  // Once all neighbours are read: the share less the base and the likes.
  int32_t share_beyond_likes(const Summary& summary) const {
    const auto holds = [&](const Condition& condition) {
      int count = 0;
      for (KindSet left = condition.count.subjects; left != 0; left &= left - 1) {
        const int places = summary.around[std::countr_zero(left)];
        count += condition.count.distinct ? std::min(places, 1) : places;
      }
      return condition.holds(count);
    };
    const Scoring& scoring = problem_.scorings[summary.kind];
    const int32_t first_step = scoring.base + summary.liked;
    std::optional<int32_t> replacement;
    int32_t added = 0;
    for (const When& when : scoring.whens) {
      if (!std::ranges::all_of(when.all, holds)) continue;
      added += when.effect == Effect::add ? when.points : 0;
      if (when.effect == Effect::replace && !replacement) replacement = when.points;
    }
    const int32_t score = replacement.value_or(first_step) + added;
    return score + (score < 0 ? summary.if_unhappy : 0) - first_step;
  }

  // Gives the card's ceiling.
  int32_t add_start(Cell cell, Kind kind, Symbol owner) {
    Summary summary{.kind = kind, .owner = owner};
    int32_t held = 0;
    for (int edge = 0; edge < problem_.areas[0].edges(cell); ++edge) see(summary, kEdge);
    for (const Cell other : problem_.areas[0].cells(cell)) {
      const Kind fixed = problem_.cells[other].fixed;
      summary.unread += fixed == kFree ? 1 : 0;
      held += fixed == kFree ? 0 : see(summary, fixed);
    }
    const Start start = add(summary);
    built_.starts_[cell * built_.symbols_ + owner] = start.state;
    return start.ceiling - held;
  }

  Start add(const Summary& summary) {
    if (summary.unread == 0) return {0, share_beyond_likes(summary)};
    if (too_large()) return {};
    const uint32_t number =
        summaries_.number_of(std::bit_cast<std::array<int64_t, sizeof summary / 8>>(summary));
    if (number < known_.size()) return known_[number];
    known_.emplace_back();

    const size_t symbols = built_.symbols_;
    std::array<Start, kMaxSymbols> after;
    int32_t ceiling = INT32_MIN;
    for (size_t symbol = 0; symbol < symbols; ++symbol) {
      Summary more = summary;
      --more.unread;
      const int32_t held = see(more, terms_.kinds[symbol]);
      after[symbol] = add(more);
      ceiling = std::max(ceiling, after[symbol].ceiling -= held);
    }
    // Summaries with the same owner and transitions are one state.
    std::array<int64_t, kMaxSymbols + 1> row{summary.owner};
    for (size_t symbol = 0; symbol < symbols; ++symbol)
      row[symbol + 1] = int64_t{ceiling - after[symbol].ceiling} << 16 | after[symbol].state;
    const auto state = static_cast<State>(rows_[summary.unread].number_of(std::span(row).first(symbols + 1)));
    if (state == built_.states(summary.unread)) {
      built_.owners_[summary.unread].push_back(summary.owner);
      for (const Start& next : std::span(after).first(symbols))
        built_.transitions_[summary.unread].push_back({next.state, ceiling - next.ceiling});
    }
    return known_[number] = {state, ceiling};
  }

  PairTerms& terms_;
  const Problem& problem_;
  // By kind and subject: the count past which its conditions see no difference.
  std::vector<std::array<uint8_t, kSubjects>> enough_;
  RuleAutomata built_;
  StateSet summaries_;
  std::vector<Start> known_;  // by summary
  std::array<StateSet, kMaxPairNeighbours + 1> rows_;
};

std::optional<RuleAutomata> RuleAutomata::build(PairTerms& terms, Budget& budget) {
  return Builder(terms).run(budget);
}

}  // namespace levelmill::cards
