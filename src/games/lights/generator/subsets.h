#pragma once

#include <cstdint>
#include <vector>

#include "base/random.h"
#include "games/lights/cell_lists.h"

namespace levelmill::lights {

// The ways to choose some lists of cells, each up to `most_uses` times, by how many cells they hold in all.
// Counts are doubles that are only ever added, so they are the same on any machine, and exact under 2^53.
class Subsets {
 public:
  Subsets(CellLists lists, int most_uses, int most_cells);

  double count(int cells) const { return ways(0, cells); }
  // The cells of one choice, with repeats. `index` is under count(cells), which is under 2^53.
  std::vector<Cell> at(int cells, uint64_t index) const;
  // Any choice with equal chance. count(cells) is finite and not 0.
  std::vector<Cell> draw(int cells, Random& random) const;

 private:
  // To make up `cells` from list `from` on.
  double ways(size_t from, int cells) const { return ways_[from * (most_cells_ + 1) + cells]; }
  // Adds the uses of one list that choice `index` of ways(list, cells) makes, and leaves the rest of both.
  void take(size_t list, int& cells, double& index, std::vector<Cell>& chosen) const;

  CellLists lists_;
  int most_uses_;
  int most_cells_;
  std::vector<double> ways_;
};

}  // namespace levelmill::lights
