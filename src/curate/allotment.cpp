#include "curate/allotment.h"

#include <algorithm>
#include <numeric>

namespace levelmill {

std::vector<int> allot(std::span<const int> targets, Supply supply) {
  Supply wanted{};
  for (const int target : targets) ++wanted[target];
  // Exact matches are served first, then those 1 away, and so on.
  std::vector<int> taken;
  for (int distance = 0; distance <= kTopDifficulty; ++distance) {
    for (int target = 0; target <= kTopDifficulty; ++target) {
      for (const int difficulty : {target - distance, target + distance}) {
        if (difficulty < 0 || difficulty > kTopDifficulty) continue;
        const uint64_t count = std::min(wanted[target], supply[difficulty]);
        wanted[target] -= count;
        supply[difficulty] -= count;
        taken.insert(taken.end(), count, difficulty);
      }
    }
  }
  // Dealing them out in order keeps the curve's shape where its heights cannot be had.
  std::ranges::sort(taken);
  std::vector<size_t> places(targets.size());
  std::iota(places.begin(), places.end(), 0);
  std::ranges::stable_sort(places, {}, [&](size_t place) { return targets[place]; });
  std::vector<int> allotted(targets.size());
  for (size_t rank = 0; rank < places.size(); ++rank) allotted[places[rank]] = taken[rank];
  return allotted;
}

Range well_supplied(const Supply& supply, uint64_t count) {
  Supply up_to{};
  std::partial_sum(supply.begin(), supply.end(), up_to.begin());
  const uint64_t total = up_to.back();
  if (total == 0) return {0, kTopDifficulty};
  const uint64_t tail = std::min(count / 2, total / 50);
  const auto difficulty_of = [&](uint64_t rank) {
    return std::ranges::upper_bound(up_to, rank) - up_to.begin();
  };
  return {difficulty_of(tail), difficulty_of(total - 1 - tail)};
}

}  // namespace levelmill
