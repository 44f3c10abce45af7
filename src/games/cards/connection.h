// How far one kind's cards are from being a group or a path.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "games/cards/walk_cover.h"

namespace levelmill::cards {

// One broken rule, in the units of a violation. Smaller amounts say how far it is from being mended.
inline constexpr int kBrokenRule = 8;

// To decide whether cards are a path takes too long for each move, so a violation errs to one side.
enum class WalkTest : uint8_t {
  sufficient,  // 0 proves a path. It depends on the moves that led to the layout
  necessary,   // more than 0 disproves it. It depends on the layout alone, whatever the order of sides
};

class Connection {
 public:
  Connection(const Problem& problem, Kind kind, WalkTest walk_test);

  Kind kind() const { return kind_; }
  int64_t violation() const { return violation_; }
  // Whether update() might lower it with no change to the cards.
  bool may_mend() const { return cover_ && violation_ > 0; }
  uint64_t steps() const { return steps_ + (cover_ ? cover_->steps() : 0); }

  // A trial, to be followed by keep() or undo(). `kinds` is by cell. It may stop at any violation above
  // `most`.
  void update(std::span<const Kind> kinds, int64_t most, Random& random);
  void keep();
  void undo();

 private:
  void find_pieces(std::span<const Kind> kinds);
  int64_t gaps_between_pieces(std::span<const Kind> kinds);
  int64_t walk_obstacles(std::span<const Kind> kinds);

  const Neighbourhood& sides_;
  Kind kind_;
  bool path_;
  bool from_edge_;
  std::vector<int> to_edge_;  // by cell: the steps to one beside an edge; 0 without `from_edge`
  std::vector<int> colour_;   // by cell: 1 and -1 by turns, or all 0 where the board has an odd cycle
  std::optional<WalkCover> cover_;
  int64_t violation_ = 0;
  int64_t kept_violation_ = 0;
  uint64_t steps_ = 0;

  // Of the trial.
  std::vector<Cell> members_;
  std::vector<int> piece_;  // by cell, from 1
  int pieces_ = 0;
  int largest_ = 0;  // the first of the largest pieces
  int outside_largest_ = 0;
  std::vector<Cell> queue_;
  std::vector<int> by_cell_;
  std::vector<bool> reached_;  // by piece
};

// Whether the cards of each `path` kind, which are connected, are a path. `kinds` is by cell. Exact, or
// nothing where has_walk() cannot decide within `effort`.
std::optional<bool> paths_have_walks(const Problem& problem, std::span<const Kind> kinds, uint64_t effort);

}  // namespace levelmill::cards
