// The poses of a board that are still in the running for the canonical one. Ids depend on it: never change
// it.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "board/motion.h"
#include "games/lights/cell_lists.h"
#include "games/lights/rules.h"

namespace levelmill::lights {

class Poses {
 public:
  // Those of the shape's poses whose motion `keep` accepts: at least one.
  Poses(const Board& board, const CanonicalShape& shape, const std::function<bool(Motion)>& keep);

  size_t size() const { return starts_.size(); }
  // The board's cell at `position` in the reading order of a pose.
  Cell cell(size_t pose, size_t position) const {
    return table_->cells[starts_[pose] + table_->steps[position]];
  }

  // The poses in which `digits`, one a cell, read as the greatest number, the last position weighing most.
  Poses narrowed(std::span<const uint8_t> digits) const;
  // The first of those.
  size_t greatest(std::span<const uint8_t> digits) const;
  // `digits` in the reading order of a pose.
  Digits spell(std::span<const uint8_t> digits, size_t pose = 0) const;

  // The same for a list of cells for each cell. It is spelt position by position: the list's length, then its
  // cells' positions in rising order. Here the first position weighs most.
  Poses narrowed(const CellLists& lists) const;
  std::vector<Cell> spell(const CellLists& lists, size_t pose = 0) const;

 private:
  // A torus has 8 poses a cell, too many to list. So each motion's board is laid out twice over along each
  // wrapped axis, a pose is where it starts there, and a position is a step from that start.
  struct Table {
    std::vector<Cell> cells;
    std::vector<uint32_t> steps;
  };

  std::shared_ptr<const Table> table_;
  std::vector<uint32_t> starts_;
};

}  // namespace levelmill::lights
