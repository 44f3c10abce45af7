// Confirming a set's rows in bulk, where their game can.
#pragma once

#include <map>

#include "games/row_audit.h"
#include "library/stored_set.h"

namespace levelmill {

// For one thread at a time. `set` outlives it.
class SetAudit {
 public:
  explicit SetAudit(const StoredSet& set) : set_(set) {}

  // By row: 1 where it is proven that StoredSet::record() would read it, and judge() confirm that record. It
  // uses all cores.
  std::vector<uint8_t> confirm(const Rows& rows);

 private:
  // Null where the game has none for this frame.
  std::shared_ptr<const RowAudit> audit_of(uint64_t frame);

  const StoredSet& set_;
  std::map<uint64_t, std::shared_ptr<const RowAudit>> audits_;
};

// The end of the run of rows that have the frame of row `first`.
size_t end_of_frame(const Rows& rows, size_t first);

}  // namespace levelmill
