#include "games/cards/solver/strips/card_terms.h"

#include <map>
#include <set>

namespace levelmill::cards {
namespace {

using Adding = SumAutomaton::Adding;

int64_t most_of(Range range, int64_t times) { return std::max(range.low * times, range.high * times); }

// The rules of one card on one cell, as functions of an automaton's sums. Each add_ function gives the
// automaton the sums that one part of the rules needs.
class CardReader {
 public:
  CardReader(const Problem& problem, Cell cell, Kind kind)
      : problem_(&problem), scoring_(&problem.scorings[kind]), cell_(cell) {}

  void add_count(SumAutomaton& term, const Query& query) {
    if (counts_.contains(query)) return;
    const Neighbourhood& area = problem_->area(query.area);
    const auto weight = [&](Kind subject) -> int64_t {
      if (!contains(query.subjects, subject)) return 0;
      return query.distinct ? static_cast<int64_t>(kind_set(subject)) : 1;
    };
    const int edges = query.distinct ? std::min(1, area.edges(cell_)) : area.edges(cell_);
    const SumId sum = term.add_sum(query.distinct ? Adding::bitwise_or : Adding::sum, edges * weight(kEdge));
    for (const Cell other : area.cells(cell_)) term.add_cell(sum, other, weight);
    counts_.emplace(query, sum);
  }
  int64_t count(Sums sums, const Query& query) const {
    const int64_t sum = sums[counts_.at(query)];
    return query.distinct ? std::popcount(static_cast<uint64_t>(sum)) : sum;
  }

  void add_conditions(SumAutomaton& term, std::span<const Condition> all) {
    for (const Condition& condition : all) {
      add_count(term, condition.count);
      const bool has_most = condition.at_most < problem_->area(condition.count.area).most_places();
      term.count_up_to(counts_.at(condition.count),
                       std::max(condition.at_least, has_most ? condition.at_most + 1 : 0));
    }
  }
  bool hold(Sums sums, std::span<const Condition> all) const {
    return std::ranges::all_of(all, [&](const Condition& c) { return c.holds(count(sums, c.count)); });
  }

  // Gives the range of the first step.
  Range add_first_step(SumAutomaton& term) {
    int64_t start = scoring_->base;
    linear_points(*scoring_, [&](AreaId area, auto points) {
      start += problem_->area(area).edges(cell_) * points(kEdge);
    });
    linear_ = term.add_sum(Adding::sum, start);
    linear_points(*scoring_, [&](AreaId area, auto points) {
      for (const Cell other : problem_->area(area).cells(cell_)) term.add_cell(linear_, other, points);
    });
    Range range = term.range(linear_);
    for (const Each& each : scoring_->each) {
      if (!each.count.distinct) continue;
      add_count(term, each.count);
      (each.points < 0 ? range.low : range.high) += int64_t{each.points} * std::popcount(each.count.subjects);
    }
    return range;
  }
  int64_t first_step(Sums sums) const {
    int64_t points = sums[linear_];
    for (const Each& each : scoring_->each)
      points += each.count.distinct ? each.points * count(sums, each.count) : 0;
    return points;
  }

  void add_whens(SumAutomaton& term, Effect effect) {
    for (const When& when : scoring_->whens) {
      if (when.effect == effect) add_conditions(term, when.all);
    }
  }
  std::optional<int64_t> replacement(Sums sums) const {
    for (const When& when : scoring_->whens) {
      if (when.effect == Effect::replace && hold(sums, when.all)) return when.points;
    }
    return std::nullopt;
  }

  // Before its terrain acts, and without its `unhappy` term.
  void add_score(SumAutomaton& term) {
    add_first_step(term);
    add_whens(term, Effect::replace);
    add_whens(term, Effect::add);
  }
  int64_t score(Sums sums) const {
    int64_t points = replacement(sums).value_or(first_step(sums));
    for (const When& when : scoring_->whens)
      points += when.effect == Effect::add && hold(sums, when.all) ? when.points : 0;
    return points;
  }

 private:
  const Problem* problem_;
  const Scoring* scoring_;
  Cell cell_;
  SumId linear_{};
  std::map<Query, SumId> counts_;
};

}  // namespace

CardTerms::CardTerms(const Problem& problem, const StripOrder& order)
    : problem_(problem), order_(order), viewers_(problem.cells.size()) {
  for (const Scoring& scoring : problem.scorings) {
    std::set<Query> counts;
    for (const Condition& need : scoring.needs) counts.insert(need.count);
    for (const When& when : scoring.whens) {
      for (const Condition& condition : when.all) counts.insert(condition.count);
    }
    uint64_t& reads = reads_.emplace_back(problem.area(scoring.neighbours).most_places());
    for (const Query& count : counts) reads += problem.area(count.area).most_places();
    for (const Each& each : scoring.each) reads += problem.area(each.count.area).most_places();
  }
  for (size_t cell = 0; cell < problem.cells.size(); ++cell) {
    for (int kind = 0; kind < problem.kinds(); ++kind) {
      const Scoring& scoring = problem.scorings[kind];
      if (scoring.likes_unhappy == 0 || !contains(problem.domain(cell), kind)) continue;
      for (const Cell seen : problem.area(scoring.neighbours).cells(cell)) {
        if (viewers_[seen].empty() || viewers_[seen].back().cell != cell)
          viewers_[seen].push_back({static_cast<Cell>(cell), 0});
        viewers_[seen].back().kinds |= kind_set(kind);
      }
    }
  }
}

uint64_t CardTerms::most_summands(Cell cell, Kind kind) const {
  const Scoring& scoring = problem_.scorings[kind];
  uint64_t summands = 2 * reads_[kind] + viewers_[cell].size();
  for (const When& when : scoring.whens) {
    for (const Condition& condition : when.all) summands += problem_.area(condition.count.area).most_places();
  }
  for (const Condition& need : scoring.needs) summands += problem_.area(need.count.area).most_places();
  for (const Viewer& viewer : viewers_[cell]) {
    for (KindSet left = viewer.kinds; left != 0; left &= left - 1) {
      const int held = std::countr_zero(left);
      summands += may_lose_unhappy_term(problem_.scorings[held]) ? 1 + reads_[kind] + reads_[held] : 0;
    }
  }
  return summands + reads_[kind];
}

std::vector<std::unique_ptr<SumAutomaton>> CardTerms::of(Cell cell, Kind kind) const {
  const Scoring& scoring = problem_.scorings[kind];
  const int64_t times = problem_.ground(cell).times;
  std::vector<std::unique_ptr<SumAutomaton>> terms;
  const auto new_term = [&]() -> SumAutomaton& {
    return *terms.emplace_back(std::make_unique<SumAutomaton>(problem_, order_, cell, kind));
  };
  const CardReader fresh(problem_, cell, kind);

  for (const Condition& need : scoring.needs) {
    SumAutomaton& term = new_term();
    CardReader card = fresh;
    card.add_conditions(term, {&need, 1});
    term.finish(
        [card, &need](Sums sums) {
          return card.hold(sums, {&need, 1}) ? std::optional(Points{}) : std::nullopt;
        },
        {});
  }
  for (const Each& each : scoring.each) {
    if (!each.count.distinct) continue;
    SumAutomaton& term = new_term();
    CardReader card = fresh;
    card.add_count(term, each.count);
    const Points one{times * each.points};
    term.finish([card, &each, one](Sums sums) { return one * card.count(sums, each.count); },
                std::max(Points{}, one * std::popcount(each.count.subjects)));
  }
  Range replacements{INT64_MAX, INT64_MIN};
  for (const When& when : scoring.whens) {
    if (when.effect == Effect::replace) {
      replacements = {std::min<int64_t>(replacements.low, when.points),
                      std::max<int64_t>(replacements.high, when.points)};
      continue;
    }
    SumAutomaton& term = new_term();
    CardReader card = fresh;
    card.add_conditions(term, when.all);
    const Points added{times * when.points};
    term.finish([card, &when, added](Sums sums) { return card.hold(sums, when.all) ? added : Points{}; },
                std::max(Points{}, added));
  }
  if (!replacements.empty()) {
    SumAutomaton& term = new_term();
    CardReader card = fresh;
    const Range first = card.add_first_step(term);
    card.add_whens(term, Effect::replace);
    const auto change = [card, times](Sums sums) {
      const std::optional<int64_t> points = card.replacement(sums);
      return Points{points ? times * (*points - card.first_step(sums)) : 0};
    };
    const Range changes{replacements.low - first.high, replacements.high - first.low};
    term.finish(change, {std::max<int64_t>(0, most_of(changes, times))});
  }
  add_unhappy_terms(cell, kind, terms);
  return terms;
}

// One term for all the viewers that keep their `unhappy` term whatever happens, and one for each that may
// lose it.
void CardTerms::add_unhappy_terms(Cell cell, Kind kind,
                                  std::vector<std::unique_ptr<SumAutomaton>>& terms) const {
  if (viewers_[cell].empty() || problem_.original[kind] == kEmpty) return;
  const int64_t add = problem_.ground(cell).add[kind];
  const int64_t times = problem_.ground(cell).times;
  const Range scores = score_range(problem_, kind);
  if (most_of({scores.low + add, scores.high + add}, -times) <= 0) return;

  const auto add_term = [&](std::span<const Viewer> viewers, std::optional<CardReader> may_lose) {
    auto term = std::make_unique<SumAutomaton>(problem_, order_, cell, kind);
    const SumId earned = term->add_sum(Adding::sum, 0);
    for (const Viewer& viewer : viewers) {
      term->add_cell(earned, viewer.cell, [&](Kind held) {
        const int64_t points = contains(viewer.kinds, held) ? problem_.scorings[held].likes_unhappy : 0;
        return points * problem_.ground(viewer.cell).times;
      });
    }
    if (term->range(earned) == Range{0, 0}) return;
    CardReader card(problem_, cell, kind);
    card.add_score(*term);
    if (may_lose) may_lose->add_whens(*term, Effect::replace);
    const auto value = [=](Sums sums) {
      const bool counts = (card.score(sums) + add) * times < 0 && !(may_lose && may_lose->replacement(sums));
      return Points{counts ? sums[earned] : 0};
    };
    term->finish(value, {std::max<int64_t>(0, term->range(earned).high)});
    terms.push_back(std::move(term));
  };
  std::vector<Viewer> keepers = viewers_[cell];
  for (Viewer& viewer : keepers) {
    for (int held = 0; held < problem_.kinds(); ++held) {
      if (!contains(viewer.kinds, held) || !may_lose_unhappy_term(problem_.scorings[held])) continue;
      viewer.kinds &= ~kind_set(held);
      add_term(std::array{Viewer{viewer.cell, kind_set(held)}}, CardReader(problem_, viewer.cell, held));
    }
  }
  add_term(keepers, std::nullopt);
}

}  // namespace levelmill::cards
