// A layout that may be illegal, and random changes to it: what simulated annealing needs under constraints.
#pragma once

#include <vector>

#include "base/random.h"
#include "games/cards/connection.h"
#include "games/cards/scorer.h"

namespace levelmill::cards {

// It always keeps to the stock. Breaking any other rule adds to violation(), more the further it is from
// holding.
class SoftLayout {
 public:
  // With as many cells empty as may be.
  SoftLayout(const Problem& problem, Random& random);

  std::span<const Kind> kinds() const { return scorer_.kinds(); }
  int64_t score() const { return scorer_.score(); }
  // 0 only for a legal layout.
  int64_t violation() const { return violation_; }
  // The steps taken so far, each of a nanosecond or two.
  uint64_t steps() const;

  // Makes a random change to some free cell, and keeps it if
  //   per_point * (points gained) - per_violation * (violation added) >= -loss.
  bool try_change(Random& random, double per_point, double per_violation, double loss);

 private:
  void put(Cell cell, Kind kind);
  void change_cell(Cell cell, uint64_t bits);
  Cell near(Cell cell, uint64_t bits) const;
  int64_t local_violation() const;

  const Problem& problem_;
  const Neighbourhood& nearby_;
  Scorer scorer_;
  std::vector<Connection> connections_;
  std::vector<int> bench_;  // by kind: the cards left over
  int64_t cost_ = 0;
  int64_t least_cost_ = kMaxCost;  // of a card that costs anything
  int64_t violation_ = 0;
  uint64_t tries_ = 0;

  std::vector<std::pair<Kind, Kind>> changes_;  // of the trial: from, to
};

}  // namespace levelmill::cards
