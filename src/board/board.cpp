#include "board/board.h"

#include <algorithm>
#include <cstdlib>

namespace levelmill {
namespace {

constexpr Point kHexSteps[] = {{-3, -1}, {-3, 1}, {0, -2}, {0, 2}, {3, -1}, {3, 1}};
constexpr Point kUpSteps[] = {{-1, -1}, {-1, 1}, {2, 0}};
constexpr Point kDownSteps[] = {{-2, 0}, {1, -1}, {1, 1}};

int wrapped(int value, int period) { return (value % period + period) % period; }
bool points_up(Place place) { return (place.row + place.column) % 2 == 0; }

}  // namespace

Board::Board(Grid grid, Wrap wrap, std::span<const std::string> rows)
    : grid_(grid), wrap_(wrap), row_starts_{0} {
  for (int row = 0; row < static_cast<int>(rows.size()); ++row) {
    const int length = static_cast<int>(rows[row].size());
    for (int column = 0; column < length; ++column) {
      const bool hole = rows[row][column] == kHole;
      cells_.push_back(hole ? kNoCell : static_cast<Cell>(places_.size()));
      if (!hole) places_.push_back({row, column});
    }
    row_starts_.push_back(row_starts_.back() + length);
    columns_ = std::max(columns_, length);
  }
}

Board Board::rectangle(int rows, int columns, Grid grid, Wrap wrap) {
  std::vector<std::string> picture(rows, std::string(columns, '.'));
  // Hex rows are centred on each other, so every other one is padded to sit half a cell to the right.
  for (int row = 1; row < rows && grid == Grid::hex; row += 2) picture[row].insert(0, 1, kHole);
  return {grid, wrap, picture};
}

Board Board::hexagon(int radius) {
  std::vector<std::string> picture;
  for (int row = -radius; row <= radius; ++row) picture.emplace_back(2 * radius + 1 - std::abs(row), '.');
  return {Grid::hex, Wrap::none, picture};
}

Point Board::point_of(Place place) const {
  if (grid_ == Grid::square) return {place.row, place.column};
  if (grid_ == Grid::triangle) return {3 * place.row + (points_up(place) ? 2 : 1), place.column};
  return {3 * place.row, 2 * place.column + row_length(0) - row_length(place.row)};
}

Cell Board::at(Point point) const {
  if (grid_ == Grid::square) {
    return at(Place{wraps_y() ? wrapped(point.y, rows()) : point.y,
                    wraps_x() ? wrapped(point.x, columns_) : point.x});
  }
  if (point.y < 0 || point.y / 3 >= rows()) return kNoCell;
  const int row = point.y / 3;
  const Place place{row, grid_ == Grid::hex ? (point.x - row_length(0) + row_length(row)) / 2 : point.x};
  return point_of(place) == point ? at(place) : kNoCell;
}

std::span<const Point> Board::side_steps(int cell) const {
  if (grid_ == Grid::square) return kSideSteps;
  if (grid_ == Grid::hex) return kHexSteps;
  return points_up(places_[cell]) ? kUpSteps : kDownSteps;
}

std::vector<Cell> Board::sides(int cell) const {
  std::vector<Cell> result;
  for (const Point step : side_steps(cell)) {
    const Cell other = at(point(cell) + step);
    if (other != kNoCell && other != cell) result.push_back(other);
  }
  std::ranges::sort(result);
  result.erase(std::unique(result.begin(), result.end()), result.end());
  return result;
}

std::string Board::symbols(std::span<const std::string> rows) const {
  std::string result;
  for (const Place place : places_) result += rows[place.row][place.column];
  return result;
}

std::vector<std::string> Board::picture(std::string_view symbols) const {
  std::vector<std::string> result;
  result.reserve(rows());
  for (int row = 0; row < rows(); ++row) result.emplace_back(row_length(row), kHole);
  for (int cell = 0; cell < size(); ++cell) result[places_[cell].row][places_[cell].column] = symbols[cell];
  return result;
}

}  // namespace levelmill
