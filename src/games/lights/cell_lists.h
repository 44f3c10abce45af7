#pragma once

#include <span>
#include <vector>

#include "board/board.h"

namespace levelmill::lights {

// Many short lists of cells in two arrays: list i is cells[starts[i]] up to cells[starts[i + 1]].
struct CellLists {
  std::vector<uint32_t> starts{0};
  std::vector<Cell> cells;

  size_t size() const { return starts.size() - 1; }
  std::span<const Cell> operator[](size_t list) const {
    return {cells.data() + starts[list], cells.data() + starts[list + 1]};
  }

  // Makes a list of the cells pushed since the last one.
  void end_list() { starts.push_back(static_cast<uint32_t>(cells.size())); }
  void add(std::span<const Cell> list) {
    cells.insert(cells.end(), list.begin(), list.end());
    end_list();
  }

  // For each of `cell_count` cells, the lists that hold it.
  CellLists transposed(size_t cell_count) const {
    CellLists result{std::vector<uint32_t>(cell_count + 1), std::vector<Cell>(cells.size())};
    for (const Cell cell : cells) ++result.starts[cell];
    for (size_t cell = 0; cell < cell_count; ++cell) result.starts[cell + 1] += result.starts[cell];
    for (size_t list = size(); list-- > 0;) {
      for (const Cell cell : (*this)[list]) result.cells[--result.starts[cell]] = static_cast<Cell>(list);
    }
    return result;
  }
};

}  // namespace levelmill::lights
