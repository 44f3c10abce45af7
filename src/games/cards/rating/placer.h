// A board that cards are placed on one by one. An open cell counts as nothing, not even as empty.
#pragma once

#include <optional>

#include "games/cards/layout.h"
#include "games/cards/soft_layout.h"

namespace levelmill::cards {

// The merit of a move is the points that it gains, less this for each unit by which it takes the layout
// further from legal. No gain is half as large, and a merit is within 2^50 of 0.
inline constexpr int64_t kMeritOfViolation = int64_t{1} << 33;

// For any rules. Places are the free cells, in order.
class RulePlacer {
 public:
  explicit RulePlacer(const Problem& problem);
  RulePlacer(const RulePlacer&) = delete;
  RulePlacer& operator=(const RulePlacer&) = delete;

  void clear();
  // Both take an open place, and a kind that is still in the hand.
  int64_t merit(int place, Kind kind);
  void place(int place, Kind kind);
  // Once no place is open. Nothing where the layout is illegal.
  std::optional<int32_t> score() const;

 private:
  Problem problem_;  // with one more kind, which stands on the open cells
  std::vector<Kind> all_open_;
  SoftLayout layout_;
  Random unused_{0};  // a necessary test draws nothing
};

// The same, and much quicker, for a problem that is pairs_only().
class PairPlacer {
 public:
  explicit PairPlacer(Layout& layout) : layout_(layout) {}

  void clear() { layout_.clear(); }
  int64_t merit(int place, Kind kind) const { return layout_.gain_of_placing(place, kind); }
  void place(int place, Kind kind) { layout_.place(place, kind); }
  std::optional<int32_t> score() const { return layout_.score(); }

 private:
  Layout& layout_;
};

}  // namespace levelmill::cards
