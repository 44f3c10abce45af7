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
  [[gnu::always_inline]] bool swap_if(int first, int second, int64_t least_gain) {
    const Kind a = held_[first];
    const Kind b = held_[second];
    if (!pairs_only_) return a != b && swap_by_rescoring(first, second, least_gain);
    const int32_t gain =
        worth(first, b) - worth(first, a) + worth(second, a) - worth(second, b) +
        (touches_[first * places() + second] * (2 * pair_[a][b] - pair_[a][a] - pair_[b][b]));
    if ((a == b) | (gain < least_gain)) return false;
    replace(first, a, b);
    replace(second, b, a);
    exchange(first, second);
    score_ += gain;
    return true;
  }

 private:
  int32_t worth(int place, Kind kind) const { return worth_[place * row_ + kind]; }
  void replace(int place, Kind from, Kind to);
  void exchange(int first, int second) {
    std::swap(held_[first], held_[second]);
    kinds_[problem_.free_seats[first]] = held_[first];
    if (second < free_seats()) kinds_[problem_.free_seats[second]] = held_[second];
  }

  void prepare_pairs();
  Mood mood_at(int seat) const;
  int32_t share_at(int seat) const;
  bool swap_by_rescoring(int first, int second, int64_t least_gain);

  const Problem& problem_;
  bool pairs_only_;
  std::array<Kind, kMaxBoardCells> kinds_{};
  std::vector<Kind> held_;  // by place
  int32_t score_ = 0;

  // Rules of pairs. Tables by place and kind have rows of `row_`, a multiple of 4; on the bench they are 0.
  size_t row_;
  int32_t fixed_score_ = 0;
  std::vector<int32_t> alone_;  // what a card earns and gives with no free neighbour
  std::vector<int32_t> worth_;  // and with those that it has now
  std::array<std::array<int32_t, kSubjects + 2>, kSubjects> pair_{};
  std::vector<std::vector<uint8_t>> beside_;  // by place, as are the next two
  std::vector<std::pair<uint8_t, uint8_t>> touching_;
  std::vector<uint8_t> touches_;  // [seat][place]

  // Other rules. A seat's share is its mood, plus what its neighbours earn from its being unhappy.
  std::vector<int32_t> shares_;
  std::vector<std::vector<uint8_t>> reach_;  // by seat, sorted: the seats whose share its card can change
};

}  // namespace levelmill::cards
