// What the parts of a card level's integer program share: its variables for cells and for pairs of cells.
#pragma once

#include <map>
#include <vector>

#include "games/cards/problem.h"
#include "games/integer_program.h"

namespace levelmill::cards::formulation {

using lp::Sum;

// A card that may stand on a cell.
struct Placement {
  Cell cell;
  Kind kind;
  auto operator<=>(const Placement&) const = default;
};

// For some cells, points by the kind that stands there.
using PointsByCell = std::map<Cell, std::vector<int64_t>>;

// The kinds that earn each number of points other than 0.
std::map<int64_t, KindSet> kinds_by_points(const std::vector<int64_t>& points);

// The part of a card's first step that adds up place by place: `base`, `likes`, and `each` without
// `distinct`.
struct LinearScore {
  int64_t constant = 0;
  PointsByCell points;
};

class Model {
 public:
  explicit Model(const Puzzle& puzzle);

  const Problem& problem() const { return problem_; }
  lp::Program& program() { return program_; }
  std::vector<Kind> kinds_on(int cell) const;

  // 1 where the cell holds one of `kinds`.
  Sum holds(int cell, KindSet kinds) const;
  Sum holds(Placement card) const { return holds(card.cell, kind_set(card.kind)); }

  // 1 where `card` is placed and `other` holds one of `kinds`. It pairs the two cells.
  Sum both(Placement card, Cell other, KindSet kinds);
  // Gives two free cells a variable for each two kinds, whose marginals are the cells' own variables.
  void pair(Cell one, Cell other);
  // Whether both() would need no new variables.
  bool paired(Cell one, Cell other) const;

  LinearScore linear_score(Placement card) const;
  // What the cards that like unhappy neighbours earn if `card` is unhappy. Empty where it cannot be.
  PointsByCell unhappy_points(Placement card) const;

 private:
  bool is_fixed(int cell) const { return problem_.cells[cell].fixed != kFree; }

  Problem problem_;
  lp::Program program_;
  std::vector<std::map<Kind, Sum>> cells_;
  // By two cells, rising, and then by their kinds: the first one's times the number of kinds, plus the
  // other's.
  std::map<std::pair<Cell, Cell>, std::vector<lp::Variable>> pairs_;
  std::vector<PointsByCell> watchers_;  // by cell: unhappy_points() of any card there
};

}  // namespace levelmill::cards::formulation
