// Confirming a pack's rows in bulk, for `verify`.
#pragma once

#include <span>

#include "base/rows.h"

namespace levelmill {

// For the rows of one frame. Immutable: all threads call it at once.
class RowAudit {
 public:
  virtual ~RowAudit() = default;

  // Sets confirmed[i] to 1 where row first + i is a level whose solution, score, count and id are all proven
  // right. It may pass over any row, and so it never says that one is wrong. `rows` has at least the columns
  // of level_schema(), and the count is taken as exact whatever `unproven` says.
  virtual void confirm(const Rows& rows, size_t first, std::span<uint8_t> confirmed) const = 0;
};

}  // namespace levelmill
