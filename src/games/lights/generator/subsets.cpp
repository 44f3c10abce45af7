#include "games/lights/generator/subsets.h"

namespace levelmill::lights {

Subsets::Subsets(CellLists lists, int most_uses, int most_cells)
    : lists_(std::move(lists)),
      most_uses_(most_uses),
      most_cells_(most_cells),
      ways_((lists_.size() + 1) * (most_cells + 1)) {
  ways_[lists_.size() * (most_cells + 1)] = 1;
  for (size_t list = lists_.size(); list-- > 0;) {
    const auto size = static_cast<int>(lists_[list].size());
    for (int cells = 0; cells <= most_cells; ++cells) {
      for (int uses = 0; uses <= most_uses && uses * size <= cells; ++uses) {
        ways_[list * (most_cells + 1) + cells] += ways(list + 1, cells - uses * size);
      }
    }
  }
}

void Subsets::take(size_t list, int& cells, double& index, std::vector<Cell>& chosen) const {
  const std::span<const Cell> members = lists_[list];
  const auto size = static_cast<int>(members.size());
  // Only uses that can be completed are taken, whatever rounding has done to a huge index.
  int taken = 0;
  double passed = 0;
  for (int uses = 0; uses <= most_uses_ && uses * size <= cells; ++uses) {
    const double here = ways(list + 1, cells - uses * size);
    if (here == 0) continue;
    index -= passed;
    taken = uses;
    passed = here;
    if (index < here) break;
  }
  for (int use = 0; use < taken; ++use) chosen.insert(chosen.end(), members.begin(), members.end());
  cells -= taken * size;
}

std::vector<Cell> Subsets::at(int cells, uint64_t index) const {
  std::vector<Cell> chosen;
  auto rest = static_cast<double>(index);
  for (size_t list = 0; cells > 0; ++list) take(list, cells, rest, chosen);
  return chosen;
}

std::vector<Cell> Subsets::draw(int cells, Random& random) const {
  std::vector<Cell> chosen;
  for (size_t list = 0; cells > 0; ++list) {
    double index = static_cast<double>(random.next() >> 11) * 0x1p-53 * ways(list, cells);
    take(list, cells, index, chosen);
  }
  return chosen;
}

}  // namespace levelmill::lights
