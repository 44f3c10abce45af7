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
      held_(std::accumulate(problem.stock.begin(), problem.stock.end(), 0)) {
  const std::vector<Seat>& seats = problem.seats;
  std::ranges::transform(seats, kinds_.begin(), &Seat::fixed);
  if (!pairs_only_) {
    const int distance = std::ranges::any_of(problem.scorings, may_lose_unhappy_term) ? 2 : 1;
    shares_.resize(seats.size());
    for (size_t seat = 0; seat < seats.size(); ++seat)
      reach_.push_back(seats_within(problem, seat, distance));
    return;
  }
  alone_.resize(seats.size());
  for (int kind = 0; kind < problem.kinds(); ++kind) {
    const Scoring& scoring = problem.scorings[kind];
    for (int other = 0; other < problem.kinds(); ++other) {
      pair_[kind][other] = scoring.likes[other] + problem.scorings[other].likes[kind];
    }
    for (size_t seat = 0; seat < seats.size(); ++seat) {
      alone_[seat][kind] = scoring.base + seats[seat].edges * scoring.likes[kEdge];
    }
  }
  for (size_t seat = 0; seat < seats.size(); ++seat) {
    for (const uint8_t other : seats[seat].neighbours()) {
      if (other < seat) touching_.emplace_back(seat, other);
    }
  }
}

int32_t Layout::score_of(std::span<const Kind> cards) {
  for (size_t place = 0; place < cards.size(); ++place) kinds_[problem_.free_seats[place]] = cards[place];
  const int seats = static_cast<int>(problem_.seats.size());
  int32_t score = 0;
  if (pairs_only_) {
    for (int seat = 0; seat < seats; ++seat) score += alone_[seat][kinds_[seat]];
    for (const auto& [a, b] : touching_) score += pair_[kinds_[a]][kinds_[b]];
  } else {
    for (int seat = 0; seat < seats; ++seat) score += shares_[seat] = share_at(seat);
  }
  return score;
}

void Layout::deal(std::span<const Kind> cards) {
  score_ = score_of(cards);
  auto bench = std::ranges::copy(cards, held_.begin()).out;
  for (int kind = 0; kind < problem_.kinds() && problem_.long_hand; ++kind) {
    bench = std::fill_n(bench, problem_.stock[kind] - std::ranges::count(cards, kind), kind);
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
