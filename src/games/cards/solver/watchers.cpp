#include "games/cards/solver/watchers.h"

#include <algorithm>
#include <cstring>

namespace levelmill::cards {

ShareRules::ShareRules(const Problem& problem) : problem_(problem) {
  const int directions = problem.seats[0].degree + problem.seats[0].edges;
  const bool anyone_cares = std::ranges::any_of(problem.scorings, &Scoring::likes_unhappy);
  for (int kind = 0; kind < problem.kinds(); ++kind) {
    const Scoring& scoring = problem.scorings[kind];
    if (anyone_cares && mood_range(scoring, directions).low < 0) pitied_ |= 1U << kind;
    if (!scoring.whens.empty()) watched_ |= 1U << kind;
    for (const When& when : scoring.whens) {
      for (const Condition& c : when.all) {
        uint8_t& enough = enough_[kind][c.next_to];
        enough = std::max<int>(enough, c.at_most < directions ? c.at_most + 1 : c.at_least);
      }
    }
  }
  watched_ |= pitied_;
}

int32_t ShareRules::pity(Kind kind, Symbol neighbour) const {
  const bool counts = (pitied_ >> kind & 1) != 0 && neighbour.guess != Guess::replaced;
  return counts ? problem_.scorings[neighbour.kind].likes_unhappy : 0;
}

Seen ShareRules::seen_at_start(Kind kind, const Seat& seat) const {
  Seen seen{seat.edges * problem_.scorings[kind].likes[kEdge]};
  seen.around[kEdge] = std::min(seat.edges, enough_[kind][kEdge]);
  for (const uint8_t other : seat.neighbours()) {
    const Kind fixed = problem_.seats[other].fixed;
    if (fixed != kFree && !may_lose_unhappy_term(problem_.scorings[fixed])) see(seen, kind, {fixed});
  }
  return seen;
}

void ShareRules::see(Seen& seen, Kind kind, Symbol neighbour) const {
  seen.liked += problem_.scorings[kind].likes[neighbour.kind];
  seen.pity += pity(kind, neighbour);
  if (seen.around[neighbour.kind] < enough_[kind][neighbour.kind]) ++seen.around[neighbour.kind];
}

std::optional<int32_t> ShareRules::share(Symbol symbol, const Seen& seen) const {
  const Mood mood = mood_of(problem_.scorings[symbol.kind], seen.around, seen.liked);
  if (symbol.guess == (mood.replaced ? Guess::kept : Guess::replaced)) return std::nullopt;
  return mood.points + (mood.points < 0 ? seen.pity : 0);
}

int32_t ShareRules::linear(Kind kind, Symbol neighbour) const {
  return problem_.scorings[kind].likes[neighbour.kind] + std::max(0, pity(kind, neighbour));
}

int32_t ShareRules::rough_ceiling(Kind kind, const Seen& seen, int unseen) const {
  const Scoring& scoring = problem_.scorings[kind];
  int32_t ceiling = scoring.base + seen.liked;
  int32_t added = std::max(0, seen.pity);
  for (const When& when : scoring.whens) {
    if (when.effect == Effect::add) {
      added += std::max(0, when.points);
    } else {
      ceiling = std::max(ceiling, when.points - unseen * std::ranges::min(scoring.likes));
    }
  }
  return ceiling + added;
}

Watchers::Builder::Builder(const ShareRules& rules, std::span<const Symbol> symbols, Budget& budget)
    : rules_(rules), symbols_(symbols), budget_(budget) {
  constexpr uint64_t kMostSummaries = 1 << 20;
  const uint64_t summary_bytes = 200 + 3 * sizeof(Move) * symbols.size();
  room_ = std::min(kMostSummaries, budget.limits().memory_bytes / 4 / summary_bytes);
  built_.symbols_ = symbols.size();
}

size_t Watchers::Builder::KeyHash::operator()(const Key& key) const {
  constexpr uint64_t kOdd = 0x9E3779B97F4A7C15;
  std::array<uint64_t, 3> counts{};
  std::memcpy(counts.data(), key.seen.around.data(), sizeof key.seen.around);
  uint64_t hash = (key.tag * kOdd + key.seen.liked) * kOdd + key.seen.pity;
  for (const uint64_t word : counts) hash = (hash ^ hash >> 32) * kOdd + word;
  return hash;
}

Watchers::Start Watchers::Builder::add(Symbol symbol, uint8_t owner, const Seen& seen, int unseen) {
  constexpr size_t kCheckEvery = 1024;
  constexpr uint64_t kWorkPerSummary = 100;
  if (unseen == 0) return {0, rules_.share(symbol, seen)};
  if (failed_) return {};
  const Key key{seen, static_cast<uint32_t>(symbol.kind << 24 | static_cast<int>(symbol.guess) << 16 |
                                            owner << 8 | unseen)};
  if (const auto found = known_.find(key); found != known_.end()) return found->second;

  Start start;
  std::vector<Move> moves(symbols_.size(), {0, kForbidden});
  if (rules_.watched(symbol.kind)) {
    for (size_t next = 0; next < symbols_.size(); ++next) {
      Seen more = seen;
      rules_.see(more, symbol.kind, symbols_[next]);
      const Start after = add(symbol, owner, more, unseen - 1);
      if (!after.ceiling) continue;
      const int32_t ceiling = *after.ceiling - rules_.linear(symbol.kind, symbols_[next]);
      moves[next] = {after.state, -ceiling};
      start.ceiling = std::max(start.ceiling.value_or(ceiling), ceiling);
    }
    for (Move& move : moves) move.regret += move.regret == kForbidden ? 0 : *start.ceiling;
  } else {
    start = add(symbol, owner, seen, unseen - 1);
    std::ranges::fill(moves, Move{start.state, 0});
  }

  const auto [number, is_new] = numbers_[unseen].try_emplace({owner, moves}, built_.states(unseen));
  if (is_new) {
    built_.moves_[unseen].insert(built_.moves_[unseen].end(), moves.begin(), moves.end());
    built_.owners_[unseen].push_back(owner);
  }
  start.state = number->second;
  known_.emplace(key, start);
  failed_ |= known_.size() > room_ || built_.states(unseen) > UINT16_MAX ||
             (known_.size() % kCheckEvery == 0 && !budget_.spend(kCheckEvery * kWorkPerSummary));
  return start;
}

std::optional<Watchers> Watchers::Builder::finish() && {
  if (failed_) return std::nullopt;
  return std::move(built_);
}

}  // namespace levelmill::cards
