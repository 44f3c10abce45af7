#include "games/lights/explain/posed_level.h"

#include <algorithm>
#include <numeric>

namespace levelmill::lights::explainer {

PosedLevel::PosedLevel(const Setting& level_setting, const Poses& pose, std::span<const uint8_t> level_cells)
    : setting(level_setting),
      cells(level_cells),
      states(setting.frame().rules().states),
      aim(aims_by_appeal(setting.frame().rules(), cells).front()),
      cell_at(cells.size()),
      position_of(cells.size()),
      needs(pose.spell(aimed_needs(setting, cells, aim))),
      cuts(cells.size()) {
  const CellLists& all = setting.frame().footprints();
  const Digits& target = setting.target();
  size_t whole = 0;
  for (size_t at = 0; at < size(); ++at) {
    cell_at[at] = pose.cell(0, at);
    position_of[cell_at[at]] = static_cast<Cell>(at);
    whole = std::max(whole, all[at].size());
  }
  footprints.starts.reserve(size() + 1);
  footprints.cells.reserve(all.cells.size());
  buttons.reserve(size());
  for (size_t at = 0; at < size(); ++at) {
    const std::span<const Cell> changed = all[cell_at[at]];
    for (const Cell cell : changed) {
      if (target[cell] != kAnyState) {
        footprints.cells.push_back(position_of[cell]);
      } else if (cuts[at] == Cut::none && std::ranges::count(setting.monsters(), cell) == 0) {
        cuts[at] = Cut::free_cells;
      }
    }
    footprints.end_list();
    if (changed.size() < whole && setting.frame().has_toggle()) cuts[at] = Cut::wall;
    if (!footprints[at].empty()) buttons.push_back(static_cast<Cell>(at));
    widest = std::max(widest, static_cast<int>(footprints[at].size()));
  }
  pressers = footprints.transposed(size());
  footprints = pressers.transposed(size());  // which sorts them
}

PosedLevel PosedLevel::aimed_at(int state) const {
  PosedLevel level = *this;
  level.aim = state;
  level.needs = shifted(needs, state + states - aim, states);
  return level;
}

std::vector<int> aims_by_appeal(const Rules& rules, std::span<const uint8_t> cells) {
  std::vector<int> aims(rules.goal_shifts());
  std::iota(aims.begin(), aims.end(), 0);
  std::ranges::sort(aims, {}, [&](int aim) { return std::pair{-std::ranges::count(cells, aim), aim}; });
  return aims;
}

Digits aimed_needs(const Setting& setting, std::span<const uint8_t> cells, int aim) {
  Digits needs = setting.needs(cells);
  return aim == 0 ? needs : shifted(std::move(needs), aim, setting.frame().rules().states);
}

}  // namespace levelmill::lights::explainer
