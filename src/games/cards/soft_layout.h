// A layout that may be illegal, with a measure of how illegal: what annealing and sampling need under
// constraints.
#pragma once

#include <vector>

#include "base/random.h"
#include "games/cards/connection.h"
#include "games/cards/scorer.h"

namespace levelmill::cards {

// It always keeps to the stock. Breaking any other rule adds to violation(), more the further it is from
// holding. A change is a trial: replace() or swap() any number of times, then rescore(), then
// violates_at_most() if need be, and last keep() or undo().
class SoftLayout {
 public:
  SoftLayout(const Problem& problem, WalkTest walk_test);

  // A kind for each free cell.
  void deal(std::span<const Kind> cards, Random& random);

  // By cell, fixed cards included.
  std::span<const Kind> kinds() const { return scorer_.kinds(); }
  int left_over(Kind kind) const { return bench_[kind]; }
  int64_t score() const { return scorer_.score(); }
  // As of the last deal() or keep().
  int64_t violation() const { return violation_; }
  // The steps taken so far, each of a nanosecond or two.
  uint64_t steps() const;

  // Both take free cells, and do nothing where nothing would change or no such card is left over.
  void replace(Cell cell, Kind kind);
  void swap(Cell a, Cell b);
  // False where the trial has changed nothing, which ends it.
  bool rescore();
  // It must have said true before keep().
  bool violates_at_most(int64_t most, Random& random);
  // What it found. Exact where it said true.
  int64_t trial_violation() const { return trial_violation_; }
  void keep();
  void undo();

 private:
  void put(Cell cell, Kind kind);
  int64_t local_violation() const;

  const Problem& problem_;
  Scorer scorer_;
  std::vector<Connection> connections_;
  std::vector<int> bench_;  // by kind: the cards left over
  int64_t cost_ = 0;
  int64_t least_cost_ = kMaxCost;  // of a card that costs anything
  int64_t violation_ = 0;

  // The trial.
  std::vector<std::pair<Kind, Kind>> changes_;  // from, to
  int64_t trial_violation_ = 0;
};

}  // namespace levelmill::cards
