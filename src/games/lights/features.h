// The features behind a level's difficulty. None looks at a solution, so none depends on which one was found.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "games/lights/cell_lists.h"
#include "games/lights/poses.h"
#include "rating/model.h"

namespace levelmill::lights {

Model built_in_model();

inline constexpr size_t kGreedyRuns = 2;

// What is counted on a board. A press's gain is the cells that it puts right less those that it puts wrong.
struct Observation {
  int wrong = 0;     // cells short of the goal
  int tempting = 0;  // presses with a gain
  int left = 0;      // wrong cells where the greedy player stops, summed over its runs
  int used = 0;      // its presses that it did not take back, likewise
  bool operator==(const Observation&) const = default;
};

class Rater {
 public:
  Rater(const CellLists& footprints, const Poses& poses, std::span<const uint8_t> target, int states);

  Observation observe(std::span<const uint8_t> canonical_cells) const;
  Features features(const Observation& seen, int par, uint64_t solutions) const;

 private:
  int states_;
  Digits target_;
  CellLists presses_;
  int widest_ = 1;
};

}  // namespace levelmill::lights
