#include "games/cards/scorer.h"

#include <algorithm>
#include <bit>
#include <ranges>

namespace levelmill::cards {
namespace {

Neighbourhood watchers_in(const Neighbourhood& area, int cells) {
  std::vector<size_t> starts(cells + 1);
  for (int cell = 0; cell < cells; ++cell) {
    for (const Cell seen : area.cells(cell)) ++starts[seen + 1];
  }
  for (int cell = 0; cell < cells; ++cell) starts[cell + 1] += starts[cell];
  std::vector<Cell> all(starts.back());
  std::vector<size_t> ends = starts;
  for (int cell = 0; cell < cells; ++cell) {
    for (const Cell seen : area.cells(cell)) all[ends[seen]++] = cell;
  }
  Neighbourhood watchers;
  watchers.reserve(cells, all.size() / cells + 1);
  for (int cell = 0; cell < cells; ++cell)
    watchers.add({all.data() + starts[cell], all.data() + ends[cell]}, 0);
  return watchers;
}

}  // namespace

Scorer::Scorer(const Problem& problem)
    : problem_(problem),
      watches_(problem.areas.size()),
      kinds_(problem.cells.size()),
      fixed_counts_(problem.areas.size() * kinds_.size()),
      cards_(kinds_.size()),
      stale_(kinds_.size() + 1),
      is_stale_(kinds_.size()),
      old_cards_(kinds_.size()) {
  const int cells = static_cast<int>(kinds_.size());
  std::ranges::transform(problem.cells, kinds_.begin(), &BoardCell::fixed);
  for (size_t area = 0; area < watches_.size(); ++area) {
    watches_[area].watchers = watchers_in(problem.areas[area], cells);
    for (int cell = 0; cell < cells; ++cell) {
      Counts& fixed = fixed_counts_[area * cells + cell];
      fixed[kEdge] = problem.areas[area].edges(cell);
      for (const Cell seen : problem.areas[area].cells(cell)) {
        if (kinds_[seen] != kFree) ++fixed[kinds_[seen]];
      }
    }
  }
  for (int kind = 0; kind < problem.kinds(); ++kind) {
    const Scoring& scoring = problem.scorings[kind];
    const auto notice = [&](const Query& query) {
      watches_[static_cast<size_t>(query.area)].noticed[kind] |= query.subjects;
    };
    for (int subject = 0; subject < problem.kinds(); ++subject) {
      if (scoring.likes[subject] != 0) notice({kind_set(subject), scoring.neighbours});
    }
    for (const Each& each : scoring.each) notice(each.count);
    for (const Condition& need : scoring.needs) notice(need.count);
    for (const When& when : scoring.whens) {
      for (const Condition& condition : when.all) notice(condition.count);
    }
    if (scoring.likes_unhappy != 0)
      any_unhappy_ = watches_[static_cast<size_t>(scoring.neighbours)].counts_unhappy = true;
  }
}

inline int Scorer::count(const Query& query, int cell) {
  const Counts& around = counts(query.area, cell);
  int found = 0;
  for (KindSet rest = query.subjects; rest != 0; rest &= rest - 1) {
    const int places = around[std::countr_zero(rest)];
    found += query.distinct ? std::min(places, 1) : places;
  }
  return found;
}

// Every sum here is within the problem's magnitude.
inline Scorer::CardScore Scorer::score_card(int cell) {
  const Kind kind = kinds_[cell];
  const Scoring& scoring = problem_.scorings[kind];
  const Counts& around = counts(scoring.neighbours, cell);
  CardScore card{scoring.base + around[kEdge] * scoring.likes[kEdge], scoring.likes_unhappy, 0,
                 scoring.neighbours};
  // Four at a time: a like past the last kind is 0.
  const int kinds = problem_.kinds();
  for (int first = 0; first < std::min(kinds, kMaxKinds); first += 4) {
    for (int i = first; i < first + 4; ++i) card.points += around[i] * scoring.likes[i];
  }
  card.points += around[kMaxKinds] * scoring.likes[kMaxKinds];
  for (const Each& each : scoring.each) card.points += each.points * count(each.count, cell);
  bool replaced = false;
  for (const When& when : scoring.whens) {  // those that replace come first
    bool holds = true;
    for (const Condition& condition : when.all) holds &= condition.holds(count(condition.count, cell));
    if (when.effect == Effect::add) {
      card.points += holds ? when.points : 0;
    } else if (holds && !replaced) {
      replaced = true;
      card.points = when.points;
      card.per_unhappy = 0;
    }
  }
  for (const Condition& need : scoring.needs) {
    const int found = count(need.count, cell);
    card.violations += std::max({0, need.at_least - found, found - need.at_most});
  }
  if (problem_.cells[cell].ground != 0) {
    const Ground& ground = problem_.ground(cell);
    card.points = (card.points + ground.add[kind]) * ground.times;
    // With no other cell in sight the term is 0, whatever this product would be.
    card.per_unhappy = kinds_.size() > 1 ? card.per_unhappy * ground.times : 0;
    card.violations += contains(ground.allowed, kind) ? 0 : 1;
  }
  steps_ += 4 + kinds / 2 + 3 * (scoring.each.size() + scoring.whens.size() + scoring.needs.size());
  return card;
}

int64_t Scorer::spread_unhappiness(int cell, int change) {
  int64_t gain = 0;
  for (size_t index = 0; index < watches_.size(); ++index) {
    if (!watches_[index].counts_unhappy) continue;
    const auto area = static_cast<AreaId>(index);
    const std::span<const Cell> watchers = watches_[index].watchers.cells(cell);
    for (const Cell watcher : watchers) {
      counts(area, watcher)[kUnhappyCount] += change;
      gain += cards_[watcher].neighbours == area ? cards_[watcher].per_unhappy : 0;
    }
    steps_ += watchers.size();
  }
  return gain * change;
}

void Scorer::reset(std::span<const Kind> cards) {
  counts_ = fixed_counts_;
  for (size_t area = 0; area < watches_.size(); ++area) {
    Counts* const by_cell = &counts(static_cast<AreaId>(area), 0);
    for (size_t place = 0; place < cards.size(); ++place) {
      const Kind kind = kinds_[problem_.free_cells[place]] = cards[place];
      const std::span<const Cell> watchers = watches_[area].watchers.cells(problem_.free_cells[place]);
      for (const Cell watcher : watchers) ++by_cell[watcher][kind];
      steps_ += watchers.size();
    }
  }
  now_ = {};
  const int cells = static_cast<int>(kinds_.size());
  for (int cell = 0; cell < cells; ++cell) {
    cards_[cell] = score_card(cell);
    now_.score += cards_[cell].points;
    now_.violations += cards_[cell].violations;
  }
  for (int cell = 0; cell < cells && any_unhappy_; ++cell) {
    if (cards_[cell].points < 0) now_.score += spread_unhappiness(cell, 1);
  }
  keep();
}

void Scorer::put(int cell, Kind kind) {
  const Kind old = kinds_[cell];
  old_kinds_.emplace_back(cell, old);
  kinds_[cell] = kind;
  mark(cell);
  const KindSet changed = kind_set(old) | kind_set(kind);
  for (size_t area = 0; area < watches_.size(); ++area) {
    const Watch& watch = watches_[area];
    Counts* const by_cell = &counts(static_cast<AreaId>(area), 0);
    const std::span<const Cell> watchers = watch.watchers.cells(cell);
    for (const Cell watcher : watchers) {
      --by_cell[watcher][old];
      ++by_cell[watcher][kind];
      if ((watch.noticed[kinds_[watcher]] & changed) != 0) mark(watcher);
    }
    steps_ += 3 * watchers.size();
  }
}

void Scorer::rescore() {
  rescored_ = true;
  for (size_t i = 0; i < stale_count_; ++i) {
    const int cell = stale_[i];
    const CardScore old = old_cards_[i] = cards_[cell];
    now_.score -= total_of(cell);
    const CardScore card = cards_[cell] = score_card(cell);
    now_.score += total_of(cell);
    now_.violations += card.violations - old.violations;
    if (any_unhappy_ && (card.points < 0) != (old.points < 0))
      now_.score += spread_unhappiness(cell, card.points < 0 ? 1 : -1);
  }
}

void Scorer::keep() {
  for (size_t i = 0; i < stale_count_; ++i) is_stale_[stale_[i]] = 0;
  stale_count_ = 0;
  old_kinds_.clear();
  rescored_ = false;
  kept_ = now_;
}

void Scorer::undo() {
  for (size_t i = 0; i < stale_count_ && rescored_; ++i) {
    const int cell = stale_[i];
    const bool was_unhappy = old_cards_[i].points < 0;
    if (any_unhappy_ && was_unhappy != (cards_[cell].points < 0))
      spread_unhappiness(cell, was_unhappy ? 1 : -1);
    cards_[cell] = old_cards_[i];
  }
  for (const auto& [cell, old] : old_kinds_ | std::views::reverse) {
    const Kind kind = kinds_[cell];
    kinds_[cell] = old;
    for (size_t area = 0; area < watches_.size(); ++area) {
      Counts* const by_cell = &counts(static_cast<AreaId>(area), 0);
      for (const Cell watcher : watches_[area].watchers.cells(cell)) {
        --by_cell[watcher][kind];
        ++by_cell[watcher][old];
      }
    }
  }
  now_ = kept_;
  keep();
}

}  // namespace levelmill::cards
