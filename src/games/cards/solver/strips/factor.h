// A level as a sum of factors, each a function of some cells, and the Lagrangian bound that they give.
#pragma once

#include <memory>
#include <vector>

#include "games/cards/solver/strips/automaton.h"

namespace levelmill::cards {

struct Factor {
  static constexpr uint16_t kWholeBoard = UINT16_MAX;

  Factor(Diagram reduced, uint16_t in_strip, Cell about)
      : diagram(std::move(reduced)),
        multipliers(diagram.layers() * diagram.kinds),
        strip(in_strip),
        centre(about) {}

  Diagram diagram;
  std::vector<BoundUnits> multipliers;  // by layer and kind
  // Which factors it is merged with.
  uint16_t strip;
  Cell centre;
  bool deterministic = true;  // otherwise it gains nothing, and is merged with none
};

// The invariants, for each legal layout that scores `floor` or more:
//
// - its kinds are in the domains, and every factor and automaton has a path for it;
// - its score is `constant` plus the worths of those paths.
//
// And for each step and each kind of its domain, the factors' multipliers sum to minus the kind's price. So
// the score is at most the bound: `constant`, the price of the limits, and each factor's best path with its
// multipliers. An automaton adds nothing to the bound, since it never gains.
struct Decomposition {
  Points floor = kAnyScore;
  bool refuted = false;  // there is no such layout, and the rest means nothing
  Points constant;
  std::vector<KindSet> domains;                            // by step
  std::vector<Factor> factors;                             // every step is in the scope of one or more
  std::vector<std::shared_ptr<const Automaton>> automata;  // the terms that are too large for a diagram
  Multipliers multipliers{};

  BoundUnits bound(const Counters& counters) const;
  uint64_t arcs() const;
};

// No layout that reaches `threshold` has more slack, in all its factors together. Negative where none does.
constexpr BoundUnits gap_between(BoundUnits bound, Points threshold) {
  return threshold == kAnyScore ? kFar : bound - in_units(threshold);
}

}  // namespace levelmill::cards
