// A layout that keeps its score as cards are swapped: for simulated players, and for a solver's first guess.
#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "games/cards/scorer.h"

namespace levelmill::cards {

// Two places, the first a cell.
struct Swap {
  uint16_t first = 0;
  uint16_t second = 0;
  uint16_t table = 0;  // the layout's own
};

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

  // The sum of score_of() over so many calls of `deal`.
  template <class Deal>
  int64_t total_score(size_t deals, Deal deal) {
    constexpr int kMostSlicedKinds = 6;  // the work grows with their square
    int64_t total = 0;
    if (!pairs_only_ || problem_.kinds() > kMostSlicedKinds) {
      for (; deals > 0; --deals) total += score_of(deal());
      return total;
    }
    std::vector<Column> columns;
    for (size_t batch = 0; deals > 0; deals -= batch) {
      batch = std::min(deals, kBatch);
      columns.resize(free_cells());
      for (size_t i = 0; i < batch; ++i) {
        Column* column = columns.data();
        for (const Kind kind : deal()) (*column++)[i] = kind;
      }
      for (Column& column : columns) std::fill(column.begin() + batch, column.end(), kMostSlicedKinds);
      total += static_cast<int64_t>(batch) * fixed_score_ + total_of_pairs(columns);
    }
    return total;
  }

  // Only for a problem that is pairs_only(): cards are placed one by one, and an open cell counts as nothing.
  // That too spoils the layout.
  void clear();
  int32_t gain_of_placing(int place, Kind kind) const { return worth(place, kind); }
  void place(int place, Kind kind) {
    score_ += worth(place, kind);
    replace(place, kEdge, kind);  // an edge pairs with nothing
  }

  Swap swap_of(int first, int second) const {
    const bool touch =
        pairs_only_ && touches_[first * (free_cells() + 1) + std::min(second, free_cells())] != 0;
    return {static_cast<uint16_t>(first), static_cast<uint16_t>(second),
            static_cast<uint16_t>(touch ? row_ * row_ : 0)};
  }
  // Makes the first of these swaps that gains at least `least_gain`, which is not negative. Gives its index,
  // or else their number.
  size_t make_first(std::span<const Swap> swaps, int32_t least_gain);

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
  static constexpr size_t kBatch = 1024;
  // What one place holds in each deal: a kind under 7, or a number that is no kind. The slack keeps columns
  // in different sets of the cache.
  using Column = std::array<Kind, kBatch + 64>;

  int64_t total_of_pairs(std::span<const Column> columns) const;
  int32_t worth(int place, Kind kind) const { return worth_[place * row_ + kind]; }
  void replace(int place, Kind from, Kind to) {
    if (place >= free_cells()) return;
    const std::span<const uint32_t> beside(beside_.data() + place * most_beside_, most_beside_);
    for (size_t first = 0; first < row_; first += 4) {
      std::array<int32_t, 4> change;
      for (size_t i = 0; i < 4; ++i) change[i] = pair_[to][first + i] - pair_[from][first + i];
      // Unsigned, since the spare row may wrap.
      auto* const worths = reinterpret_cast<uint32_t*>(&worth_[first]);
      for (const size_t row : beside) {
        for (size_t i = 0; i < 4; ++i) worths[row + i] += static_cast<uint32_t>(change[i]);
      }
    }
  }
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
  // By two kinds, apart and then touching: what their swap gains besides their worths. Far below 0 for one
  // kind.
  std::vector<int32_t> swap_terms_;
  // For each place, the rows of its free neighbours. A spare row past the last place makes all lists equally
  // long, which saves a branch that is hard to predict.
  std::vector<uint32_t> beside_;
  size_t most_beside_ = 0;
  std::vector<std::pair<Cell, Cell>> touching_;  // places
  std::vector<uint8_t> touches_;                 // [free cell][free cell, and one for the bench]

  std::optional<Scorer> scorer_;  // for other rules
};

}  // namespace levelmill::cards
