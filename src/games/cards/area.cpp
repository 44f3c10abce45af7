#include "games/cards/area.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "base/text.h"

namespace levelmill::cards {
namespace {

// In the order of Area::Shape. Offsets have no name.
constexpr std::string_view kShapeNames[] = {"sides", "king", "corners", "knight",
                                            "",      "row",  "column",  "lines"};

void sort_offsets(std::vector<Point>& offsets) {
  std::erase(offsets, Point{});
  std::ranges::sort(offsets);
  offsets.erase(std::unique(offsets.begin(), offsets.end()), offsets.end());
}

Area read_offsets(const Field& field) {
  constexpr Range kOffset{-kMaxReach, kMaxReach};
  Area area{Area::Shape::offsets, 1, {}};
  for (const Field& item : field.items()) {
    const std::vector<Field> parts = item.one_or_many();
    if (parts.size() != 2) item.fail("expected an offset as [rows, columns], as in [[0, 1], [-1, 2]]");
    area.offsets.push_back(
        {static_cast<int>(parts[0].integer(kOffset)), static_cast<int>(parts[1].integer(kOffset))});
  }
  sort_offsets(area.offsets);
  return area;
}

// The offset of the same place that lies in (-period / 2, period / 2].
int shortest_offset(int offset, int period) {
  if (period == 0) return offset;
  const int forward = (offset % period + period) % period;
  return forward > period / 2 ? forward - period : forward;
}

Area wrapped_offsets(std::vector<Point> offsets, Point period) {
  for (Point& offset : offsets)
    offset = {shortest_offset(offset.y, period.y), shortest_offset(offset.x, period.x)};
  sort_offsets(offsets);
  return {Area::Shape::offsets, 1, std::move(offsets)};
}

}  // namespace

Area read_area(const Field& field) {
  if (field.is<Value::List>()) return read_offsets(field);
  if (field.is<Value::Table>()) {
    field.allow_keys({"steps", "box"});
    const bool box = bool(field["box"]);
    if (box == bool(field["steps"])) field.fail("give exactly one of steps and box");
    const int reach = static_cast<int>(field[box ? "box" : "steps"].integer({1, kMaxReach}));
    return {box ? Area::Shape::box : Area::Shape::steps, reach, {}};
  }
  const std::string name = field.text();
  std::vector<std::string_view> names;
  for (size_t shape = 0; shape < std::size(kShapeNames); ++shape) {
    if (kShapeNames[shape].empty()) continue;
    if (same_name(name, kShapeNames[shape])) return {static_cast<Area::Shape>(shape), 1, {}};
    names.push_back(kShapeNames[shape]);
  }
  field.fail(fmt::format(
      "'{}' is no area; {}Allowed: {}, {{ steps = N }}, {{ box = N }}, or a list of [rows, columns] offsets",
      printable(name, 40), suggestion(name, names), one_of(names)));
}

Value print_area(const Area& area) {
  if (area.shape == Area::Shape::offsets) {
    Value::List offsets;
    for (const Point offset : area.offsets) offsets.emplace_back(Value::List{offset.y, offset.x});
    return offsets;
  }
  if (area.reach > 1) return Value::Table{{area.shape == Area::Shape::box ? "box" : "steps", area.reach}};
  return kShapeNames[static_cast<size_t>(area.shape)];
}

std::string area_in_words(const Area& area) {
  constexpr std::string_view kPhrases[] = {
      "beside it", "around it",  "at its corners", "a knight's move away",
      "",          "in its row", "in its column",  "in its row and column"};
  if (area.shape == Area::Shape::offsets) return "at the offsets " + printable(to_json(print_area(area)), 60);
  if (area.reach == 1) return std::string(kPhrases[static_cast<size_t>(area.shape)]);
  return fmt::format("within {} {}", area.reach,
                     area.shape == Area::Shape::box ? "rows and columns" : "steps");
}

Area normal_area(const Area& area, Grid grid, Point period) {
  if (grid != Grid::square || is_line(area)) return area;
  if (area.shape == Area::Shape::offsets) return wrapped_offsets(area.offsets, period);
  const int reach = area.shape == Area::Shape::knight ? 2 : area.reach;
  std::vector<Point> offsets;
  offsets.reserve((2 * reach + 1) * (2 * reach + 1));
  for (int y = -reach; y <= reach; ++y) {
    for (int x = -reach; x <= reach; ++x) {
      // Of a box, a corner's offsets have the product 1, and a knight's 2.
      const bool inside = area.shape == Area::Shape::steps
                              ? std::abs(y) + std::abs(x) <= reach
                              : area.shape == Area::Shape::box || std::abs(y * x) == reach;
      if (inside) offsets.push_back({y, x});
    }
  }
  return wrapped_offsets(std::move(offsets), period);
}

Area moved_area(const Area& area, Motion motion, Point period) {
  if (area.shape == Area::Shape::offsets) {
    std::vector<Point> offsets = area.offsets;
    for (Point& offset : offsets) offset = motion.apply(Grid::square, offset);
    return wrapped_offsets(std::move(offsets), period);
  }
  if (motion.turns % 2 == 1 && area.shape == Area::Shape::row) return {Area::Shape::column, 1, {}};
  if (motion.turns % 2 == 1 && area.shape == Area::Shape::column) return {Area::Shape::row, 1, {}};
  return area;
}

}  // namespace levelmill::cards
