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
  using Counts = std::array<uint16_t, kSubjects>;

  struct CardScore {
    int32_t liked = 0;        // its base and likes. put() keeps this up to date, and rescore() the rest
    int32_t points = 0;       // with its terrain, and without its `unhappy` term
    int32_t per_unhappy = 0;  // that term, for each unhappy neighbour
    uint16_t violations = 0;
    AreaId neighbours{};
  };
  struct Totals {
    int64_t score = 0;
    int64_t violations = 0;
  };
  // What the cards make of one area.
  struct Watch {
    Neighbourhood watchers;                    // for each cell, those that have it in the area
    std::array<KindSet, kSubjects> noticed{};  // by the watcher's kind: the subjects that matter to it here
    std::array<std::array<int32_t, kSubjects>, kSubjects> likes{};  // by subject, then the watcher's kind
    bool has_unhappy_term = false;
    std::vector<Counts> counts;  // by cell
  };

  Watch& watch(AreaId area) { return watches_[static_cast<size_t>(area)]; }
  void watch_rules(Kind kind);
  int32_t liked_by(int cell);
  int count(const Query& query, int cell);
  void score_card(int cell, CardScore& card);
  void apply_rules(int cell, CardScore& card);
  int64_t unhappy_term(int cell, const CardScore& card);
  // What the cell's watchers get for its being unhappy.
  int64_t worth_of_unhappiness(int cell);

  const Problem& problem_;
  std::vector<Watch> watches_;  // by area
  KindSet only_likes_ = 0;      // the kinds with no `each`, `when` or `needs`
  bool any_unhappy_term_ = false;
  std::vector<Kind> kinds_;
  std::vector<CardScore> cards_;  // by cell
  Totals now_;
  uint64_t steps_ = 0;

  // The trial.
  struct Stale {
    CardScore before;
    Cell cell;
  };
  Totals kept_;
  std::vector<std::pair<Cell, Kind>> old_kinds_;
  std::vector<Stale> stale_;  // the first stale_count_ are the cells to score again
  size_t stale_count_ = 0;
  std::vector<uint64_t> stale_in_;  // by cell: the last trial that it was in
  uint64_t trial_ = 1;
};

}  // namespace levelmill::cards
