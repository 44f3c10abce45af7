#include "games/cards/scorer.h"

#include <algorithm>
#include <bit>
#include <ranges>
#include <utility>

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
      cards_(kinds_.size()),
      stale_(kinds_.size()),
      stale_in_(kinds_.size()) {
  const int cells = static_cast<int>(kinds_.size());
  std::ranges::transform(problem.cells, kinds_.begin(), &BoardCell::fixed);
  for (int kind = 0; kind < problem.kinds(); ++kind) watch_rules(kind);
  for (size_t id = 0; id < watches_.size(); ++id) {
    watches_[id].watchers = watchers_in(problem.areas[id], cells);
    watches_[id].counts.resize(cells);
  }
}

void Scorer::watch_rules(Kind kind) {
  const Scoring& scoring = problem_.scorings[kind];
  Watch& own = watch(scoring.neighbours);
  for (int subject = 0; subject < problem_.kinds(); ++subject) {
    own.likes[subject][kind] = scoring.likes[subject];
    if (scoring.likes[subject] != 0) own.noticed[kind] |= kind_set(subject);
  }
  if (scoring.likes_unhappy != 0) any_unhappy_term_ = own.has_unhappy_term = true;
  const auto notice = [&](const Query& query) { watch(query.area).noticed[kind] |= query.subjects; };
  for (const Each& each : scoring.each) notice(each.count);
  for (const Condition& need : scoring.needs) notice(need.count);
  for (const When& when : scoring.whens) {
    for (const Condition& condition : when.all) notice(condition.count);
  }
  if (scoring.each.empty() && scoring.needs.empty() && scoring.whens.empty()) only_likes_ |= kind_set(kind);
}

inline int32_t Scorer::liked_by(int cell) {
  const Scoring& scoring = problem_.scorings[kinds_[cell]];
  const Neighbourhood& area = problem_.area(scoring.neighbours);
  int32_t liked = scoring.base + area.edges(cell) * scoring.likes[kEdge];
  for (const Cell seen : area.cells(cell)) liked += scoring.likes[kinds_[seen]];
  return liked;
}

inline int Scorer::count(const Query& query, int cell) {
  const Counts& around = watch(query.area).counts[cell];
  int found = 0;
  for (KindSet rest = query.subjects; rest != 0; rest &= rest - 1) {
    const int places = around[std::countr_zero(rest)];
    found += query.distinct ? std::min(places, 1) : places;
  }
  return found;
}

// All but the likes. Every sum here is within the problem's magnitude.
inline void Scorer::apply_rules(int cell, CardScore& card) {
  const Kind kind = kinds_[cell];
  const Scoring& scoring = problem_.scorings[kind];
  int32_t points = card.liked;
  for (const Each& each : scoring.each) points += each.points * count(each.count, cell);
  bool replaced = false;
  for (const When& when : scoring.whens) {  // those that replace come first
    bool holds = true;
    for (const Condition& condition : when.all) holds &= condition.holds(count(condition.count, cell));
    const bool replaces = when.effect == Effect::replace && holds && !replaced;
    points = replaces ? when.points : points + (when.effect == Effect::add && holds ? when.points : 0);
    replaced |= replaces;
  }
  const Ground& ground = problem_.ground(cell);
  int violations = contains(ground.allowed, kind) ? 0 : 1;
  for (const Condition& need : scoring.needs) {
    const int found = count(need.count, cell);
    violations += std::max({0, need.at_least - found, found - need.at_most});
  }
  card.points = (points + ground.add[kind]) * ground.times;
  // The magnitude covers this product only where there is another cell to be unhappy.
  card.per_unhappy = replaced || kinds_.size() == 1 ? 0 : card.per_unhappy * ground.times;
  card.violations = std::min(violations, UINT16_MAX);
  steps_ += 6 + 5 * (scoring.each.size() + scoring.whens.size() + scoring.needs.size());
}

inline void Scorer::score_card(int cell, CardScore& card) {
  const Kind kind = kinds_[cell];
  const Scoring& scoring = problem_.scorings[kind];
  card.points = card.liked;
  card.per_unhappy = scoring.likes_unhappy;
  card.violations = 0;
  card.neighbours = scoring.neighbours;
  if (!contains(only_likes_, kind) || problem_.cells[cell].ground != 0) apply_rules(cell, card);
}

inline int64_t Scorer::unhappy_term(int cell, const CardScore& card) {
  if (card.per_unhappy == 0) return 0;
  const std::span<const Cell> seen = problem_.area(card.neighbours).cells(cell);
  steps_ += seen.size();
  return card.per_unhappy * std::ranges::count_if(seen, [&](Cell other) { return cards_[other].points < 0; });
}

inline int64_t Scorer::worth_of_unhappiness(int cell) {
  int64_t worth = 0;
  for (size_t id = 0; id < watches_.size(); ++id) {
    if (!watches_[id].has_unhappy_term) continue;
    const std::span<const Cell> watchers = watches_[id].watchers.cells(cell);
    for (const Cell watcher : watchers)
      worth += cards_[watcher].neighbours == static_cast<AreaId>(id) ? cards_[watcher].per_unhappy : 0;
    steps_ += watchers.size();
  }
  return worth;
}

void Scorer::reset(std::span<const Kind> cards) {
  for (size_t place = 0; place < cards.size(); ++place) kinds_[problem_.free_cells[place]] = cards[place];
  const int cells = static_cast<int>(kinds_.size());
  for (int cell = 0; cell < cells; ++cell) {
    const Scoring& scoring = problem_.scorings[kinds_[cell]];
    cards_[cell].liked = scoring.base + problem_.area(scoring.neighbours).edges(cell) * scoring.likes[kEdge];
  }
  for (size_t id = 0; id < watches_.size(); ++id) {
    Watch& area = watches_[id];
    for (int cell = 0; cell < cells; ++cell) {
      Counts& counts = area.counts[cell];
      counts = {};
      counts[kEdge] = problem_.areas[id].edges(cell);
      const Kind kind = kinds_[cell];
      int32_t liked = 0;
      for (const Cell seen : problem_.areas[id].cells(cell)) {
        ++counts[kinds_[seen]];
        liked += area.likes[kinds_[seen]][kind];
      }
      cards_[cell].liked += liked;
    }
  }
  now_ = {};
  for (int cell = 0; cell < cells; ++cell) {
    CardScore& card = cards_[cell];
    score_card(cell, card);
    now_.score += card.points;
    now_.violations += card.violations;
  }
  for (int cell = 0; cell < cells && any_unhappy_term_; ++cell)
    now_.score += unhappy_term(cell, cards_[cell]);
  keep();
}

void Scorer::put(int cell, Kind kind) {
  const Kind old = kinds_[cell];
  old_kinds_.emplace_back(cell, old);
  kinds_[cell] = kind;
  // Locals, since the compiler must assume that the stores below change any member.
  const Kind* const kinds = kinds_.data();
  CardScore* const cards = cards_.data();
  uint64_t* const stale_in = stale_in_.data();
  Stale* next = stale_.data() + stale_count_;
  const uint64_t trial = trial_;
  const auto add_to_trial = [&](Cell added) {
    if (stale_in[added] == trial) return;
    stale_in[added] = trial;
    *next++ = {cards[added], added};
  };
  add_to_trial(cell);
  cards[cell].liked = liked_by(cell);
  const KindSet changed = kind_set(old) | kind_set(kind);
  for (Watch& area : watches_) {
    Counts* const counts = area.counts.data();
    const std::span<const Cell> watchers = area.watchers.cells(cell);
    for (const Cell watcher : watchers) {
      const Kind watching = kinds[watcher];
      if ((area.noticed[watching] & changed) != 0) add_to_trial(watcher);
      cards[watcher].liked += area.likes[kind][watching] - area.likes[old][watching];
      --counts[watcher][old];
      ++counts[watcher][kind];
    }
    steps_ += 6 * watchers.size();
  }
  stale_count_ = next - stale_.data();
}

// One card at a time, so that each `unhappy` term is summed over the cards as they then stand.
void Scorer::rescore() {
  Totals totals = now_;
  for (const auto& [before, cell] : std::span(stale_).first(stale_count_)) {
    CardScore& card = cards_[cell];
    score_card(cell, card);
    totals.score += int64_t{card.points} - before.points;
    totals.violations += card.violations - before.violations;
    if (!any_unhappy_term_) continue;
    if (card.per_unhappy != before.per_unhappy || card.neighbours != before.neighbours)
      totals.score += unhappy_term(cell, card) - unhappy_term(cell, before);
    if ((card.points < 0) != (before.points < 0))
      totals.score += (card.points < 0 ? 1 : -1) * worth_of_unhappiness(cell);
  }
  now_ = totals;
  steps_ += 4 * stale_count_;
}

void Scorer::keep() {
  ++trial_;
  stale_count_ = 0;
  old_kinds_.clear();
  kept_ = now_;
}

void Scorer::undo() {
  for (const auto& [before, cell] : std::span(stale_).first(stale_count_)) cards_[cell] = before;
  for (const auto& [cell, old] : old_kinds_ | std::views::reverse) {
    const Kind kind = std::exchange(kinds_[cell], old);
    for (Watch& area : watches_) {
      for (const Cell watcher : area.watchers.cells(cell)) {
        --area.counts[watcher][kind];
        ++area.counts[watcher][old];
      }
    }
  }
  now_ = kept_;
  keep();
}

}  // namespace levelmill::cards
