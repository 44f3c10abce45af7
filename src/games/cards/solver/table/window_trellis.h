// The trellis of a table: its nodes are the windows that the bound leaves.
#pragma once

#include "games/cards/solver/table/cost_to_go.h"
#include "games/cards/solver/trellis.h"

namespace levelmill::cards {

Trellis build_window_trellis(const TableSweeper& sweeper, const CostToGo& table, const Pass& pass,
                             Budget& budget);

}  // namespace levelmill::cards
