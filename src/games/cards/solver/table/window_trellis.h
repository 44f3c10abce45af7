// The trellis of a table: its nodes are the frontiers that the bound leaves. A frontier is a window or, where
// there are penalties, a key of the rule automata's states, which tell the window too.
#pragma once

#include "games/cards/solver/table/cost_to_go.h"
#include "games/cards/solver/table/frontier_keys.h"
#include "games/cards/solver/trellis.h"

namespace levelmill::cards {

// `keys` is null where there are no penalties.
Trellis build_window_trellis(const TableSweeper& sweeper, const CostToGo& table, const FrontierKeys* keys,
                             const Pass& pass, Budget& budget);

}  // namespace levelmill::cards
