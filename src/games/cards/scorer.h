// Scores a layout under any rules, and keeps the score as cards change.
#pragma once

#include <span>
#include <vector>

#include "games/cards/problem.h"

namespace levelmill::cards {

// It knows nothing of the stock, the budget or `connected`. A change is a trial: any number of put(), then
// rescore(), then keep() or undo().
class Scorer {
 public:
  explicit Scorer(const Problem& problem);

  // A kind for each free cell.
  void reset(std::span<const Kind> cards);

  // By cell, fixed cards included.
  std::span<const Kind> kinds() const { return kinds_; }
  int64_t score() const { return now_.score; }
  // How many places the cards' `needs` are off by, plus the cards that their ground does not allow.
  int64_t violations() const { return now_.violations; }
  // The steps taken so far, each of a nanosecond or two.
  uint64_t steps() const { return steps_; }

  void put(int cell, Kind kind);
  void rescore();
  void keep();
  void undo();

 private:
  // By subject, and last the unhappy cards.
  static constexpr int kUnhappyCount = kSubjects;
  using Counts = std::array<uint16_t, kSubjects + 2>;

  struct CardScore {
    int32_t points = 0;       // with its terrain, and without its `unhappy` term
    int32_t per_unhappy = 0;  // that term, for each unhappy neighbour
    int32_t violations = 0;
    AreaId neighbours{};
  };
  struct Totals {
    int64_t score = 0;
    int64_t violations = 0;
  };
  struct Watch {
    Neighbourhood watchers;  // for each cell, those that have it in the area
    std::array<KindSet, kSubjects>
        noticed{};  // by the watcher's kind: the subjects that its rules count here
    bool counts_unhappy = false;
  };

  Counts& counts(AreaId area, int cell) { return counts_[static_cast<size_t>(area) * kinds_.size() + cell]; }
  int count(const Query& query, int cell);
  CardScore score_card(int cell);
  int64_t total_of(int cell) {
    const CardScore& card = cards_[cell];
    return card.points + int64_t{card.per_unhappy} * counts(card.neighbours, cell)[kUnhappyCount];
  }
  void mark(int cell) {
    stale_[stale_count_] = cell;
    stale_count_ += 1 - is_stale_[cell];
    is_stale_[cell] = 1;
  }
  // Tells the cell's watchers that it has become unhappy (+1) or happy (-1). Returns what they gain.
  int64_t spread_unhappiness(int cell, int change);

  const Problem& problem_;
  std::vector<Watch> watches_;  // by area
  bool any_unhappy_ = false;
  std::vector<Kind> kinds_;
  std::vector<Counts> counts_;        // by area and cell
  std::vector<Counts> fixed_counts_;  // the same, of edges and fixed cards alone
  std::vector<CardScore> cards_;      // by cell
  Totals now_;
  uint64_t steps_ = 0;

  // The trial.
  Totals kept_;
  std::vector<std::pair<Cell, Kind>> old_kinds_;
  std::vector<Cell> stale_;  // the first stale_count_ are the cells to score again
  size_t stale_count_ = 0;
  std::vector<uint16_t> is_stale_;
  std::vector<CardScore> old_cards_;  // by place in stale_
  bool rescored_ = false;
};

}  // namespace levelmill::cards
