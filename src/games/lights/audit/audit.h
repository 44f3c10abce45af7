// Confirms rows of two-state lights in plain word-wide code. docs/proofs.md gives the argument.
#pragma once

#include <memory>
#include <vector>

#include "board/board.h"
#include "games/lights/audit/identity.h"
#include "games/row_audit.h"

namespace levelmill::lights::audit {

inline constexpr size_t kMostCells = 1024;

// A frame, as the referee sees it.
struct Description {
  std::vector<std::vector<Cell>> changes;  // by press; none where it is locked
  std::vector<Cell> bound;                 // the cells that the goal binds, were there no monster
  std::vector<Cell> lit;                   // those of them that must be 1
  bool either_state = false;               // the opposite of every bound cell meets the goal too
  bool has_monsters = false;
  std::vector<std::vector<Cell>> sides;  // for a trap, by a monster's cell: those that must then be 1
  FrameIdentity identity;
};

// The board has at most kMostCells.
std::unique_ptr<RowAudit> make_audit(Description frame);

}  // namespace levelmill::lights::audit
