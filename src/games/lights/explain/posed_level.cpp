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
      needs(pose.spell(aimed_needs(setting, cells, aim))) {
  for (size_t at = 0; at < size(); ++at) {
    cell_at[at] = pose.cell(0, at);
    position_of[cell_at[at]] = static_cast<Cell>(at);
  }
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
