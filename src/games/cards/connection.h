// How far one kind's cards are from being a group or a path, for the annealer's penalty.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "base/random.h"
#include "games/cards/problem.h"

namespace levelmill::cards {

// One broken rule, in the units of a penalty. Smaller amounts say how far it is from being mended.
inline constexpr int kBrokenRule = 8;

// For a path it keeps a cover of the cards by walks, and mends that a little with each change. So 0 proves
// the rule, and more does not prove it broken.
class Connection {
 public:
  Connection(const Problem& problem, Kind kind);

  Kind kind() const { return kind_; }
  int64_t violation() const { return violation_; }
  uint64_t steps() const { return steps_; }

  // A trial, to be followed by keep() or undo(). `kinds` is by cell. It may stop at any violation above
  // `most`.
  void update(std::span<const Kind> kinds, int64_t most, Random& random);
  void keep();
  void undo();

 private:
  using Links =
      std::array<Cell, 2>;  // a card's neighbours on its walk; the second is kNoCell before the first

  int64_t group_violation(std::span<const Kind> kinds, int64_t most);
  int64_t gaps_around(int piece, std::span<const Kind> kinds);
  int64_t walk_violation(std::span<const Kind> kinds, Random& random);
  bool join_or_rotate(Cell end, std::span<const Kind> kinds, Random& random);
  void link(Cell a, Cell b);
  void unlink(Cell a, Cell b);

  const Problem& problem_;
  Kind kind_;
  bool path_;
  bool from_edge_;
  std::vector<int> to_edge_;  // by cell: the steps to one beside an edge
  int64_t violation_ = 0;
  int64_t kept_violation_ = 0;
  uint64_t steps_ = 0;

  std::vector<Cell> members_;
  std::vector<int> piece_;  // by cell
  std::vector<Cell> queue_;
  std::vector<int> gap_;  // by cell
  std::vector<Cell> ends_;
  std::vector<Links> links_;  // by cell
  std::vector<std::pair<Cell, Links>> old_links_;
};

}  // namespace levelmill::cards
