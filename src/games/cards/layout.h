// A layout that keeps its score as cards are swapped: for simulated players, and for a solver's first guess.
#pragma once

#include <vector>

#include "games/cards/problem.h"

namespace levelmill::cards {

// Its places are the free seats, in order, then a bench for the cards that a long hand has left over.
class Layout {
 public:
  explicit Layout(const Problem& problem);

  int free_seats() const { return static_cast<int>(problem_.free_seats.size()); }
  int places() const { return static_cast<int>(held_.size()); }
  Kind at(int place) const { return held_[place]; }
  // By seat, fixed cards included.
  std::span<const Kind> kinds() const { return {kinds_.data(), problem_.seats.size()}; }
  int32_t score() const { return score_; }

  // Puts these cards on the free seats, and the rest of the stock on the bench.
  void deal(std::span<const Kind> cards);
  // What deal() would score. It spoils the layout until the next deal().
  int32_t score_of(std::span<const Kind> cards);

  // Swaps two places, the first a seat, if that gains at least `least_gain`.
  bool swap_if(int first, int second, int64_t least_gain) {
    if (held_[first] == held_[second]) return false;
    if (!pairs_only_) return swap_by_rescoring(first, second, least_gain);
    const int32_t gain = pair_gain(first, second);
    if (gain < least_gain) return false;
    exchange(first, second);
    score_ += gain;
    return true;
  }

 private:
  using ByKind = std::array<int32_t, kSubjects>;

  // For rules of pairs: how much more `to` earns at a seat than `from`, its neighbours' likes included.
  int32_t change_at(int seat, Kind from, Kind to) const {
    int32_t gain = alone_[seat][to] - alone_[seat][from];
    for (const uint8_t other : problem_.seats[seat].neighbours()) {
      gain += pair_[kinds_[other]][to] - pair_[kinds_[other]][from];
    }
    return gain;
  }
  int32_t pair_gain(int first, int second) {
    const int seat = problem_.free_seats[first];
    const Kind from = held_[first];
    const Kind to = held_[second];
    int32_t gain = change_at(seat, from, to);
    if (second >= free_seats()) return gain;
    kinds_[seat] = to;
    gain += change_at(problem_.free_seats[second], to, from);
    kinds_[seat] = from;
    return gain;
  }
  void exchange(int first, int second) {
    std::swap(held_[first], held_[second]);
    kinds_[problem_.free_seats[first]] = held_[first];
    if (second < free_seats()) kinds_[problem_.free_seats[second]] = held_[second];
  }

  Mood mood_at(int seat) const;
  int32_t share_at(int seat) const;
  bool swap_by_rescoring(int first, int second, int64_t least_gain);

  const Problem& problem_;
  bool pairs_only_;
  std::array<Kind, kMaxBoardCells> kinds_{};
  std::vector<Kind> held_;  // by place
  int32_t score_ = 0;

  // Rules of pairs.
  std::vector<ByKind> alone_;
  std::array<ByKind, kSubjects> pair_{};
  std::vector<std::pair<uint8_t, uint8_t>> touching_;

  // Other rules. A seat's share is its mood, plus what its neighbours earn from its being unhappy.
  std::vector<int32_t> shares_;
  std::vector<std::vector<uint8_t>> reach_;  // by seat, sorted: the seats whose share its card can change
};

}  // namespace levelmill::cards
