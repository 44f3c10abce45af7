// A layout that keeps its score as cards are swapped: for simulated players, and for a solver's first guess.
#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "games/cards/scorer.h"

namespace levelmill::cards {

// Its places are the free cells, in order, then a bench for the cards that a long hand has left over. It
// does not look at legality.
class Layout {
 public:
  explicit Layout(const Problem& problem);

  int free_cells() const { return static_cast<int>(problem_.free_cells.size()); }
  int places() const { return static_cast<int>(held_.size()); }
  Kind at(int place) const { return held_[place]; }
  // By cell, fixed cards included.
  std::span<const Kind> kinds() const { return scorer_ ? scorer_->kinds() : kinds_; }
  int32_t score() const { return score_; }
  // The steps taken so far under other rules than pairs, each of a nanosecond or two.
  uint64_t steps() const { return scorer_ ? scorer_->steps() : 0; }

  // Puts these cards on the free cells, and the rest of the stock on the bench.
  void deal(std::span<const Kind> cards);
  // What deal() would score. It spoils the layout until the next deal().
  int32_t score_of(std::span<const Kind> cards);

  // Swaps two places, the first a cell, if that gains at least `least_gain`.
  [[gnu::always_inline]] bool swap_if(int first, int second, int64_t least_gain) {
    const Kind a = held_[first];
    const Kind b = held_[second];
    if (!pairs_only_) return a != b && swap_by_rescoring(first, second, least_gain);
    const int32_t gain = worth(first, b) - worth(first, a) + worth(second, a) - worth(second, b) +
                         (touches_[first * (free_cells() + 1) + std::min(second, free_cells())] *
                          (2 * pair_[a][b] - pair_[a][a] - pair_[b][b]));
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
    kinds_[problem_.free_cells[first]] = held_[first];
    if (second < free_cells()) kinds_[problem_.free_cells[second]] = held_[second];
  }

  void prepare_pairs();
  bool swap_by_rescoring(int first, int second, int64_t least_gain);

  const Problem& problem_;
  bool pairs_only_;
  std::vector<Kind> kinds_;
  std::vector<Kind> held_;  // by place
  int32_t score_ = 0;

  // Rules of pairs. Tables by place and kind have rows of `row_`, a multiple of 4; on the bench they are 0.
  size_t row_;
  int32_t fixed_score_ = 0;
  std::vector<int32_t> alone_;  // what a card earns and gives with no free neighbour
  std::vector<int32_t> worth_;  // and with those that it has now
  std::array<std::array<int32_t, kSubjects + 2>, kSubjects> pair_{};
  std::vector<std::vector<Cell>> beside_;  // by place, as are the next two
  std::vector<std::pair<Cell, Cell>> touching_;
  std::vector<uint8_t> touches_;  // [free cell][free cell, and one for the bench]

  std::optional<Scorer> scorer_;  // for other rules
};

}  // namespace levelmill::cards
