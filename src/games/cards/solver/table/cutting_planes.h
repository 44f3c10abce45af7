// Finding Lagrange multipliers that make a table's bound tight.
#pragma once

#include "games/cards/solver/table/cost_to_go.h"
#include "games/cards/solver/trellis.h"

namespace levelmill::cards {

struct TableTuning {
  int max_sweeps = 1;
  std::optional<Pricing> start;  // multipliers that are near the best, in a scale whose `down` is 1
};

struct TunedTable {
  CostToGo table;
  uint64_t sweeps = 0;
};

// The best of up to `max_sweeps` tables, of which the first is always finished. Where the budget ends,
// `table.total` still holds but its values do not.
TunedTable tune_table(const TableSweeper& sweeper, const TableTuning& tuning, Budget& budget);

}  // namespace levelmill::cards
