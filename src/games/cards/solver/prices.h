// Finding prices that make the bound tight.
#pragma once

#include <optional>

#include "games/cards/solver/bound.h"

namespace levelmill::cards {

struct Priced {
  Outlook outlook;
  uint64_t sweeps = 0;
};

// The best of up to `max_sweeps` outlooks. Where the budget ends, `outlook.total` still holds but its table
// does not; and there is nothing if that was during the first sweep, which a small table always finishes.
std::optional<Priced> find_prices(const Bound& bound, int max_sweeps, Budget& budget);

// A table of up to this many windows is swept in a few milliseconds.
inline constexpr uint64_t kSmallTable = 1 << 23;

}  // namespace levelmill::cards
