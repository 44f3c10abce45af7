#pragma once

#include "games/arrays.h"
#include "library/set_audit.h"

namespace levelmill {

// A run of rows that have one frame.
struct FrameArrays {
  std::shared_ptr<const Level> frame;
  Arrays arrays;  // as levels/row_arrays.h gives them
};

// A chunk that StoredSet::read_chunk() gave, whose first row has the number `first`. Throws InputError for
// the first row that is no level, or whose solution does not come to its score. `audit` is the set's.
std::vector<FrameArrays> read_arrays(const StoredSet& set, SetAudit& audit, const Rows& rows, uint64_t first);

}  // namespace levelmill
