#include "games/cards/solver/strips/factor.h"

namespace levelmill::cards {

BoundUnits Decomposition::bound(const Counters& counters) const {
  BoundUnits total = in_units(constant) + counters.price_of_limits(multipliers);
  for (const Factor& factor : factors)
    total += factor.diagram.constant + best_from(factor.diagram, factor.multipliers)[0];
  return total;
}

uint64_t Decomposition::arcs() const {
  uint64_t total = 0;
  for (const Factor& factor : factors) total += factor.diagram.arcs.size();
  return total;
}

}  // namespace levelmill::cards
