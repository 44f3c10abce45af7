#include "board/symmetry.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "base/text.h"

namespace levelmill {
namespace {

enum class Name : uint8_t {
  none,
  left_right,
  top_bottom,
  both_axes,
  diagonal,
  rotate2,
  rotate3,
  rotate4,
  rotate6,
  full,
  any
};
constexpr std::string_view kNames[] = {"none",     "left-right", "top-bottom", "both-axes",
                                       "diagonal", "rotate-2",   "rotate-3",   "rotate-4",
                                       "rotate-6", "full",       "any"};

std::optional<CellMap> map_by(const Board& board, Motion motion) {
  if (motion.turns % 2 == 1 && board.wrap() != Wrap::none) {
    if (board.wrap() != Wrap::both || board.rows() != board.columns()) return std::nullopt;
  }
  std::vector<Point> moved;
  moved.reserve(board.size());
  for (int cell = 0; cell < board.size(); ++cell)
    moved.push_back(motion.apply(board.grid(), board.point(cell)));
  Point first = board.point(0);
  for (int cell = 1; cell < board.size(); ++cell) first = std::min(first, board.point(cell));
  const Point shift = first - std::ranges::min(moved);
  CellMap map{motion, {}};
  for (const Point point : moved) {
    const Cell cell = board.at(point + shift);
    if (cell == kNoCell || board.point(cell) != point + shift) return std::nullopt;
    map.image.push_back(cell);
  }
  return map;
}

// The motions of a named group; none where the grid has no such group.
std::vector<Motion> motions_of(Name name, Grid grid) {
  const int circle = grid == Grid::square ? 4 : 6;
  const auto rotations = [&](int order) {
    std::vector<Motion> result;
    for (int i = 0; i < order && circle % order == 0; ++i) result.push_back({i * circle / order, false});
    return result;
  };
  const int half = circle / 2;
  switch (name) {
    case Name::left_right:
      return {{}, {0, true}};
    case Name::top_bottom:
      return {{}, {half, true}};
    case Name::both_axes:
      return {{}, {0, true}, {half, false}, {half, true}};
    case Name::diagonal:
      return grid == Grid::square ? std::vector<Motion>{{}, {3, true}} : std::vector<Motion>{};
    case Name::rotate2:
      return rotations(2);
    case Name::rotate3:
      return rotations(3);
    case Name::rotate4:
      return rotations(4);
    case Name::rotate6:
      return rotations(6);
    default:
      return {{}};
  }
}

Symmetry make_symmetry(Name name, std::vector<CellMap> group) {
  Symmetry symmetry{kNames[static_cast<size_t>(name)], std::move(group), {}};
  for (const Cell cell : symmetry.group.front().image) {
    std::vector<Cell> orbit;
    orbit.reserve(symmetry.group.size());
    for (const CellMap& map : symmetry.group) orbit.push_back(map.image[cell]);
    std::ranges::sort(orbit);
    orbit.erase(std::unique(orbit.begin(), orbit.end()), orbit.end());
    if (orbit.front() == cell) symmetry.orbits.push_back(std::move(orbit));
  }
  return symmetry;
}

}  // namespace

std::vector<CellMap> cell_maps(const Board& board) {
  std::vector<CellMap> maps;
  for (const Motion motion : motions(board.grid())) {
    if (std::optional<CellMap> map = map_by(board, motion)) maps.push_back(std::move(*map));
  }
  return maps;
}

std::vector<Symmetry> named_symmetries(const Board& board, const KeepsRules& keeps_rules) {
  std::vector<CellMap> maps = cell_maps(board);
  if (keeps_rules)
    std::erase_if(maps, [&](const CellMap& map) { return map.motion != Motion{} && !keeps_rules(map); });
  std::vector<Symmetry> result;
  for (size_t index = 0; index < static_cast<size_t>(Name::full); ++index) {
    const std::vector<Motion> needed = motions_of(static_cast<Name>(index), board.grid());
    std::vector<CellMap> group;
    for (const CellMap& map : maps) {
      if (std::ranges::find(needed, map.motion) != needed.end()) group.push_back(map);
    }
    if (!needed.empty() && group.size() == needed.size()) {
      result.push_back(make_symmetry(static_cast<Name>(index), std::move(group)));
    }
  }
  if (maps.size() > 1) result.push_back(make_symmetry(Name::full, std::move(maps)));
  return result;
}

std::vector<Symmetry> read_symmetries(const Field& field, const Board& board, const KeepsRules& keeps_rules) {
  const std::vector<Symmetry> known = named_symmetries(board, keeps_rules);
  if (!field) return {known.front()};
  std::vector<Symmetry> chosen;
  for (const Field& item : field.one_or_many()) {
    const std::string_view name = kNames[item.choice(kNames)];
    bool found = false;
    for (const Symmetry& symmetry : known) {
      if (name == "any" ? symmetry.name == "none" : symmetry.name != name) continue;
      found = true;
      const auto same_group = [&](const Symmetry& other) {
        return std::ranges::equal(other.group, symmetry.group, {}, &CellMap::motion, &CellMap::motion);
      };
      if (std::ranges::none_of(chosen, same_group)) chosen.push_back(symmetry);
    }
    if (!found) {
      std::vector<std::string_view> names(known.size());
      std::ranges::transform(known, names.begin(), &Symmetry::name);
      item.fail(fmt::format("this board, with its rules, lacks the symmetry '{}'. It has: {}", name,
                            one_of(names)));
    }
  }
  if (chosen.empty()) field.fail("the list is empty; name a symmetry, or leave the key out");
  return chosen;
}

}  // namespace levelmill
