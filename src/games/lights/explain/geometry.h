// What the explainer needs of a board's geometry: the orders in which to chase, and when two shapes are
// alike.
#pragma once

#include <span>
#include <string_view>

#include "games/lights/cell_lists.h"

namespace levelmill::lights::explainer {

// The cells in reading order after each of motions(grid). For a board that does not wrap.
struct ReadingOrders : CellLists {
  explicit ReadingOrders(const Board& board);
};

// Which way the lines of such an order advance: "downwards".
std::string_view direction_name(Grid grid, size_t order);

// The squared distances between all pairs of the cells, the short way round a wrap, in rising order. A shape
// keeps them when it is moved, turned or mirrored.
std::vector<int> distances_within(const Board& board, std::span<const Cell> cells);

}  // namespace levelmill::lights::explainer
