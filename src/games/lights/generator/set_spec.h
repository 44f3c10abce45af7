// What a job's set asks of its levels: the frame, where monsters may stand, and how to scramble.
#pragma once

#include <memory>
#include <optional>

#include "board/symmetry.h"
#include "games/lights/frame.h"
#include "games/lights/generator/looks.h"
#include "games/lights/generator/random_wiring.h"
#include "games/lights/generator/subsets.h"

namespace levelmill::lights {

inline constexpr int kMaxDrawnMonsters = 100;

// The ways to place the monsters, each as cells in rising order. Without monsters there is one, empty.
class Placings {
 public:
  explicit Placings(CellLists listed) : listed_(std::move(listed)) {}
  // Any whole orbits that hold so many cells.
  Placings(CellLists orbits, int monsters)
      : monsters_(monsters), subsets_({std::move(orbits), 1, monsters}) {}

  double count() const { return subsets_ ? subsets_->count(monsters_) : static_cast<double>(listed_.size()); }
  std::vector<Cell> at(uint64_t index) const;
  std::vector<Cell> draw(Random& random) const;

 private:
  CellLists listed_;
  int monsters_ = 0;
  std::optional<Subsets> subsets_;
};

// One of the symmetries that a set mixes.
struct Scheme {
  CellLists orbits;
  Placings placings;
  std::vector<CellMap> group;

  bool symmetric() const { return orbits.size() < orbits.cells.size(); }
};

struct SetSpec {
  std::shared_ptr<const Frame> frame;  // with a random wiring, a typical one
  std::optional<RandomWiring> random_wiring;
  std::vector<Scheme> schemes;
  // For `scramble = "orbits"`, else empty. For each kind of step, every cell's orbit.
  // A symmetric scheme has its own orbits in their place.
  std::vector<CellLists> step_orbits;
  Looks looks;
  Digits near;  // the picture, or empty

  // About keys that have no effect.
  std::vector<std::string> warnings;

  static SetSpec read(const Field& set);

  // Whether all the levels have the same wiring, and the same monsters or none.
  bool one_setting() const;
  std::shared_ptr<const Setting> first_setting() const {
    return frame->setting(schemes.front().placings.at(0));
  }
  // The sets of cells that a scramble may press in one step.
  CellLists moves(const Scheme& scheme, const Setting& setting) const;
};

// Each cell alone.
CellLists single_cells(int cells);
// Those of `orbits` whose presses change a cell that the goal binds.
CellLists orbits_that_matter(const CellLists& orbits, const Setting& setting);

}  // namespace levelmill::lights
