// Finds one order by choosing links anywhere on the board, and propagating what follows. Unlike a search from
// the start, it meets a tight spot first, wherever that is.
#pragma once

#include "kernels/chain/search.h"

namespace levelmill::kernels::chain {

// For graphs with jumps and two pieces or more. Of the query it heeds `steps`, `seed` and `spend`. The result
// is complete only where there is no order.
Found find_circuit(const Graph& graph, const Query& query);

}  // namespace levelmill::kernels::chain
