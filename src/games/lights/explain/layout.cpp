#include "games/lights/explain/layout.h"

#include <algorithm>

namespace levelmill::lights::explainer {

Layout::Layout(const Setting& setting) : cuts(setting.target().size()) {
  const CellLists& all = setting.frame().footprints();
  const Digits& target = setting.target();
  const Greedy& greedy = setting.greedy();
  const size_t size = target.size();
  pressers = greedy.footprints().transposed(size);
  footprints = pressers.transposed(size);  // which sorts them
  footprint_words = greedy.footprint_words();
  widest = greedy.widest();
  size_t whole = 0;
  for (size_t cell = 0; cell < size; ++cell) whole = std::max(whole, all[cell].size());
  const auto spills_onto = [&](Cell cell) {
    return target[cell] == kAnyState && !std::ranges::binary_search(setting.monsters(), cell);
  };
  buttons.reserve(size);
  for (size_t at = 0; at < size; ++at) {
    const std::span<const Cell> changed = all[setting.poses().cell(0, at)];
    if (changed.size() < whole && setting.frame().has_toggle()) {
      cuts[at] = Cut::wall;
    } else if (changed.size() > footprints[at].size() && std::ranges::any_of(changed, spills_onto)) {
      cuts[at] = Cut::free_cells;
    }
    if (!footprints[at].empty()) buttons.push_back(static_cast<Cell>(at));
  }
}

}  // namespace levelmill::lights::explainer
