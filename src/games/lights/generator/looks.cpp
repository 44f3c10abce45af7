#include "games/lights/generator/looks.h"

#include <array>
#include <climits>

#include "base/random.h"

namespace levelmill::lights {
namespace {

constexpr size_t kLargestOrbit = 12;

// A free orbit, its best state other than 0, and how many more cells then differ from the picture than at 0.
struct FreeOrbit {
  std::span<const Cell> cells;
  uint8_t state = 1;
  int extra = 0;
};
using FreeOrbitsBySize = std::array<std::vector<FreeOrbit>, kLargestOrbit + 1>;

// How many orbits of each size to light. Among orbits of one size the first are the cheapest.
struct Lighting {
  int extra = INT_MAX;
  std::array<uint16_t, kLargestOrbit + 1> orbits{};
};

// A knapsack over the sizes: the cheapest way to light a number of cells in `wanted`, which ends at 0 or
// more.
std::optional<Lighting> cheapest_lighting(const FreeOrbitsBySize& free, Range wanted) {
  std::vector<Lighting> best(wanted.high + 1);
  best[0].extra = 0;
  for (size_t size = 1; size < free.size(); ++size) {
    if (free[size].empty()) continue;
    for (size_t from = best.size(); from-- > 0;) {
      Lighting more = best[from];
      if (more.extra == INT_MAX) continue;
      for (size_t i = 0, to = from + size; i < free[size].size() && to < best.size(); ++i, to += size) {
        more.extra += free[size][i].extra;
        ++more.orbits[size];
        if (more.extra < best[to].extra) best[to] = more;
      }
    }
  }
  const Lighting cheapest =
      std::ranges::min(std::span(best).subspan(std::max<int64_t>(wanted.low, 0)), {}, &Lighting::extra);
  return cheapest.extra == INT_MAX ? std::nullopt : std::optional(cheapest);
}

}  // namespace

uint8_t commonest_state(std::span<const Cell> cells, std::span<const uint8_t> picture, int lowest) {
  std::array<int, kMaxStates> counts{};
  for (const Cell cell : cells) ++counts[picture[cell]];
  return static_cast<uint8_t>(std::max_element(counts.begin() + lowest, counts.end()) - counts.begin());
}

Looks Looks::read(const Field& set) {
  return {set["tidy"].boolean_or(false), set["lit"].range_or({}, {0, INT32_MAX})};
}

Range Looks::lit_bound_cells(const Setting& setting) const {
  const int64_t free = std::ranges::count(setting.target(), kAnyState);
  const Range all{0, std::ssize(setting.target()) - free};
  return limits_lit() ? all.within({lit.low - (tidy ? 0 : free), lit.high}) : all;
}

bool Looks::admits(const Setting& setting, std::span<const uint8_t> cells) const {
  return lit.contains(count_lit(cells)) && (!tidy || std::ranges::equal(setting.bound_cells(cells), cells));
}

bool Looks::dress(const Setting& setting, const CellLists& orbits, std::span<const uint8_t> picture,
                  Digits& cells) const {
  if (tidy) cells = setting.bound_cells(cells);
  if (!limits_lit() || lit.contains(count_lit(cells))) return true;
  if (tidy) return false;
  Digits dressed = setting.bound_cells(cells);
  const int bound_lit = count_lit(dressed);
  if (!lit_bound_cells(setting).contains(bound_lit)) return false;

  FreeOrbitsBySize free;
  for (size_t orbit = 0; orbit < orbits.size(); ++orbit) {
    const std::span<const Cell> members = orbits[orbit];
    if (setting.target()[members.front()] != kAnyState) continue;
    const uint8_t state = commonest_state(members, picture, 1);
    free[members.size()].push_back(
        {members, state, count_unlike(members, picture, state) - count_unlike(members, picture, 0)});
  }
  Random random(digest_of(cells));  // so that ties do not all go to the top of the board
  for (std::vector<FreeOrbit>& alike : free) {
    random.shuffle(alike);
    std::ranges::stable_sort(alike, {}, &FreeOrbit::extra);
  }
  const std::optional<Lighting> lighting =
      cheapest_lighting(free, {lit.low - bound_lit, std::min(lit.high, std::ssize(cells)) - bound_lit});
  if (!lighting) return false;
  for (size_t size = 1; size < free.size(); ++size) {
    for (const FreeOrbit& orbit : std::span(free[size]).first(lighting->orbits[size])) {
      for (const Cell cell : orbit.cells) dressed[cell] = orbit.state;
    }
  }
  cells = std::move(dressed);
  return true;
}

}  // namespace levelmill::lights
