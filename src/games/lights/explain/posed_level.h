// A level laid out in its canonical pose. All that reasons about a level works on this, by position, so that
// its rotations, reflections and shifts fare alike, down to how ties fall and when the work runs out.
#pragma once

#include <span>

#include "games/lights/explain/layout.h"

namespace levelmill::lights::explainer {

// A view: the setting and the cells outlive it.
struct PosedLevel {
  // `pose` is narrowed from the setting's, and its first is the level's canonical one. It aims at the first
  // of aims_by_appeal().
  PosedLevel(const Setting& level_setting, const Poses& pose, std::span<const uint8_t> level_cells);

  // For Goal::same: the same level, aimed at another state.
  PosedLevel aimed_at(int state) const;

  size_t size() const { return cell_at.size(); }

  const Setting& setting;
  std::span<const uint8_t> cells;
  int states;
  int aim;                        // what is added to the target of every cell
  std::vector<Cell> cell_at;      // by position
  std::vector<Cell> position_of;  // by cell

  Digits needs;  // by position

  // Those of the setting's Layout.
  const CellLists& footprints = setting.layout().footprints;
  const CellLists& pressers = setting.layout().pressers;
  std::span<const Cut> cuts = setting.layout().cuts;
  std::span<const uint64_t> footprint_words = setting.layout().footprint_words;
  std::span<const Cell> buttons = setting.layout().buttons;
  int widest = setting.layout().widest;
};

// The states at which a player of Goal::same may aim, the commonest first. Just 0 for any other goal.
std::vector<int> aims_by_appeal(const Rules& rules, std::span<const uint8_t> cells);

// What each cell lacks where the goal is shifted by `aim`.
Digits aimed_needs(const Setting& setting, std::span<const uint8_t> cells, int aim);

}  // namespace levelmill::lights::explainer
