// Laying an area on a board.
#include <algorithm>
#include <set>
#include <utility>

#include "games/cards/normal_form.h"

namespace levelmill::cards {
namespace {

bool in_line(const Area& line, Point a, Point b) {
  return a != b && ((line.shape != Area::Shape::column && a.y == b.y) ||
                    (line.shape != Area::Shape::row && a.x == b.x));
}

// The offsets within `reach` steps of cell 0 on a hex or triangle grid, sorted. The steps from a cell's
// neighbour are its own steps, reversed.
std::vector<Point> lattice_offsets(const Board& board, int reach) {
  const std::span<const Point> steps = board.side_steps(0);
  if (reach == 1) return {steps.begin(), steps.end()};
  std::set<Point> seen{Point{}};
  std::vector<Point> ring{Point{}};
  for (int distance = 0; distance < reach; ++distance) {
    for (const Point from : std::exchange(ring, {})) {
      for (const Point step : steps) {
        const Point to = distance % 2 == 0 ? from + step : from - step;
        if (seen.insert(to).second) ring.push_back(to);
      }
    }
  }
  seen.erase(Point{});
  return {seen.begin(), seen.end()};
}

}  // namespace

void Neighbourhood::add(std::span<const Cell> cells, int edges) {
  cells_.insert(cells_.end(), cells.begin(), cells.end());
  starts_.push_back(static_cast<uint32_t>(cells_.size()));
  edges_.push_back(static_cast<uint16_t>(edges));
  most_places_ = std::max(most_places_, static_cast<int>(cells.size()) + edges);
}

void Neighbourhood::reserve(size_t cells, size_t seen_by_each) {
  starts_.reserve(cells + 1);
  edges_.reserve(cells);
  cells_.reserve(cells * seen_by_each);
}

int most_places(const Area& normal, const Board& board) {
  if (normal.shape == Area::Shape::offsets) return static_cast<int>(normal.offsets.size());
  // On hex and triangle grids the ring at distance d has d times as many places as a cell has sides.
  if (!is_line(normal))
    return static_cast<int>(board.side_steps(0).size()) * normal.reach * (normal.reach + 1) / 2;
  std::vector<int> in_row(board.rows());
  std::vector<int> in_column(board.columns());
  for (int cell = 0; cell < board.size(); ++cell) {
    ++in_row[board.place(cell).row];
    ++in_column[board.place(cell).column];
  }
  int most = 0;
  for (int cell = 0; cell < board.size(); ++cell) {
    const Place place = board.place(cell);
    most = std::max(most, (normal.shape == Area::Shape::column ? 0 : in_row[place.row] - 1) +
                              (normal.shape == Area::Shape::row ? 0 : in_column[place.column] - 1));
  }
  return most;
}

Neighbourhood lay_area(const Area& normal, const Board& board, std::span<const BoardCell> cells,
                       std::span<const Cell> position) {
  Neighbourhood laid;
  laid.reserve(cells.size(), std::min<size_t>(most_places(normal, board), cells.size()));
  std::array<Cell, kMaxBoardCells> seen;
  if (is_line(normal)) {
    for (const BoardCell& cell : cells) {
      size_t count = 0;
      for (size_t other = 0; other < cells.size(); ++other) {
        if (in_line(normal, cell.point, cells[other].point)) seen[count++] = other;
      }
      laid.add({seen.data(), count}, 0);
    }
    return laid;
  }
  const std::vector<Point> on_lattice =
      board.grid() == Grid::square ? std::vector<Point>{} : lattice_offsets(board, normal.reach);
  const std::vector<Point>& offsets = board.grid() == Grid::square ? normal.offsets : on_lattice;
  const int first_y = board.point(0).y;
  for (const BoardCell& cell : cells) {
    // A triangle that points the other way than cell 0 has the reversed offsets.
    const bool reversed = board.grid() == Grid::triangle && (cell.point.y - first_y) % 3 != 0;
    size_t count = 0;
    for (size_t i = 0; i < offsets.size(); ++i) {
      const Cell other =
          board.at(reversed ? cell.point - offsets[offsets.size() - 1 - i] : cell.point + offsets[i]);
      if (other != kNoCell) seen[count++] = position[other];
    }
    laid.add({seen.data(), count}, static_cast<int>(offsets.size() - count));
  }
  return laid;
}

}  // namespace levelmill::cards
