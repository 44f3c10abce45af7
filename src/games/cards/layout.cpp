#include "games/cards/layout.h"

#include <algorithm>
#include <numeric>

namespace levelmill::cards {
namespace {

std::vector<uint8_t> seats_within(const Problem& problem, uint8_t seat, int distance) {
  std::vector<uint8_t> seats{seat};
  for (int ring = 0; ring < distance; ++ring) {
    for (const uint8_t inner : std::vector(seats)) {
      for (const uint8_t other : problem.seats[inner].neighbours()) seats.push_back(other);
    }
    std::ranges::sort(seats);
    seats.erase(std::unique(seats.begin(), seats.end()), seats.end());
  }
  return seats;
}

}  // namespace

Layout::Layout(const Problem& problem)
    : problem_(problem),
      pairs_only_(problem.pairs_only()),
      held_(std::accumulate(problem.stock.begin(), problem.stock.end(), 0)),
      row_((problem.kinds() + 3) / 4 * 4) {
  const std::vector<Seat>& seats = problem.seats;
  std::ranges::transform(seats, kinds_.begin(), &Seat::fixed);
  if (pairs_only_) {
    prepare_pairs();
    return;
  }
  const int distance = std::ranges::any_of(problem.scorings, may_lose_unhappy_term) ? 2 : 1;
  shares_.resize(seats.size());
  for (size_t seat = 0; seat < seats.size(); ++seat) reach_.push_back(seats_within(problem, seat, distance));
}

void Layout::prepare_pairs() {
  const std::vector<Scoring>& scorings = problem_.scorings;
  const std::vector<uint8_t>& free = problem_.free_seats;
  for (int a = 0; a < problem_.kinds(); ++a) {
    for (int b = 0; b < problem_.kinds(); ++b) pair_[a][b] = scorings[a].likes[b] + scorings[b].likes[a];
  }
  for (const Seat& seat : problem_.seats) {
    if (seat.fixed == kFree) continue;
    const Scoring& scoring = scorings[seat.fixed];
    fixed_score_ += scoring.base + seat.edges * scoring.likes[kEdge];
    for (const uint8_t other : seat.neighbours())
      fixed_score_ += kinds_[other] == kFree ? 0 : scoring.likes[kinds_[other]];
  }
  alone_.resize(places() * row_);
  beside_.resize(free.size());
  touches_.resize(free.size() * places());
  for (size_t place = 0; place < free.size(); ++place) {
    const Seat& seat = problem_.seats[free[place]];
    int32_t* const alone = &alone_[place * row_];
    for (int kind = 0; kind < problem_.kinds(); ++kind)
      alone[kind] = scorings[kind].base + seat.edges * scorings[kind].likes[kEdge];
    beside_[place].reserve(seat.degree);
    for (const uint8_t other : seat.neighbours()) {
      if (kinds_[other] != kFree) {
        for (int kind = 0; kind < problem_.kinds(); ++kind) alone[kind] += pair_[kinds_[other]][kind];
        continue;
      }
      const size_t other_place = std::ranges::lower_bound(free, other) - free.begin();
      beside_[place].push_back(other_place);
      touches_[place * places() + other_place] = 1;
      if (other_place < place) touching_.emplace_back(place, other_place);
    }
  }
}

int32_t Layout::score_of(std::span<const Kind> cards) {
  int32_t score = fixed_score_;
  if (pairs_only_) {
    for (size_t place = 0; place < cards.size(); ++place) score += alone_[place * row_ + cards[place]];
    for (const auto& [a, b] : touching_) score += pair_[cards[a]][cards[b]];
    return score;
  }
  for (size_t place = 0; place < cards.size(); ++place) kinds_[problem_.free_seats[place]] = cards[place];
  for (size_t seat = 0; seat < shares_.size(); ++seat)
    score += shares_[seat] = share_at(static_cast<int>(seat));
  return score;
}

void Layout::deal(std::span<const Kind> cards) {
  score_ = score_of(cards);
  auto bench = std::ranges::copy(cards, held_.begin()).out;
  for (int kind = 0; kind < problem_.kinds() && problem_.long_hand; ++kind) {
    bench = std::fill_n(bench, problem_.stock[kind] - std::ranges::count(cards, kind), kind);
  }
  worth_ = alone_;
  for (int place = 0; place < free_seats() && pairs_only_; ++place) {
    kinds_[problem_.free_seats[place]] = cards[place];
    replace(place, kEdge, cards[place]);  // an edge pairs with nothing
  }
}

void Layout::replace(int place, Kind from, Kind to) {
  if (place >= free_seats()) return;
  for (size_t first = 0; first < row_; first += 4) {
    std::array<int32_t, 4> change;
    for (size_t i = 0; i < 4; ++i) change[i] = pair_[to][first + i] - pair_[from][first + i];
    for (const uint8_t other : beside_[place]) {
      int32_t* const worth = &worth_[other * row_ + first];
      for (size_t i = 0; i < 4; ++i) worth[i] += change[i];
    }
  }
}

Mood Layout::mood_at(int seat) const {
  const Seat& at = problem_.seats[seat];
  const Scoring& scoring = problem_.scorings[kinds_[seat]];
  int32_t liked = at.edges * scoring.likes[kEdge];
  for (const uint8_t other : at.neighbours()) liked += scoring.likes[kinds_[other]];
  if (scoring.whens.empty()) return {scoring.base + liked};
  Around around{};
  around[kEdge] = at.edges;
  for (const uint8_t other : at.neighbours()) ++around[kinds_[other]];
  return mood_of(scoring, around, liked);
}

int32_t Layout::share_at(int seat) const {
  int32_t share = mood_at(seat).points;
  if (share >= 0) return share;
  for (const uint8_t other : problem_.seats[seat].neighbours()) {
    const Scoring& scoring = problem_.scorings[kinds_[other]];
    if (scoring.likes_unhappy == 0) continue;
    if (scoring.whens.empty() || !mood_at(other).replaced) share += scoring.likes_unhappy;
  }
  return share;
}

bool Layout::swap_by_rescoring(int first, int second, int64_t least_gain) {
  constexpr size_t kMostReached = 2 * 25;  // two squares of five by five
  std::array<uint8_t, kMostReached> seats;
  std::array<int32_t, kMostReached> shares;
  const std::vector<uint8_t>& one = reach_[problem_.free_seats[first]];
  const std::vector<uint8_t>& other = second < free_seats() ? reach_[problem_.free_seats[second]] : one;
  const auto reached = std::ranges::set_union(one, other, seats.begin()).out - seats.begin();
  exchange(first, second);
  int32_t gain = 0;
  for (int i = 0; i < reached; ++i) {
    shares[i] = share_at(seats[i]);
    gain += shares[i] - shares_[seats[i]];
  }
  if (gain < least_gain) {
    exchange(first, second);
    return false;
  }
  for (int i = 0; i < reached; ++i) shares_[seats[i]] = shares[i];
  score_ += gain;
  return true;
}

}  // namespace levelmill::cards
