// Describes a frame to audit/, which sees nothing else of the game.
#pragma once

#include <memory>

#include "games/game.h"
#include "games/row_audit.h"

namespace levelmill::lights {

// Null unless it has two states, presses in any order, and a board that is small enough.
std::unique_ptr<RowAudit> audit_frame(const std::shared_ptr<const Level>& frame);

}  // namespace levelmill::lights
