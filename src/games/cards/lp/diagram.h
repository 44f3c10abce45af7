// One card's rules as a flow through a decision diagram over the cells that it sees. The flow's polytope is
// the convex hull of those rules, so no formulation of a single card is tighter.
#pragma once

#include "games/cards/lp/model.h"

namespace levelmill::cards::formulation {

// Adds the card's score and needs, and what others earn if it is unhappy, which no `when` of theirs may take
// away. False, with nothing added, where the diagram would be large.
bool add_as_diagram(Model& model, Placement card);

}  // namespace levelmill::cards::formulation
