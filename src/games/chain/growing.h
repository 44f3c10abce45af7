// Makes levels in which all pieces match, such as Hiroimono. No repaint changes those, so it adds pieces and
// moves them.
#pragma once

#include <optional>

#include "games/chain/recipe.h"
#include "games/chain/steering.h"

namespace levelmill::chain {

// None where it reached no level of the size that it drew. Adds its work to `steps`.
std::optional<Candidate> grow(const Recipe& recipe, const Request& request, Range difficulty,
                              const Effort& effort, Random& random, uint64_t& steps);

}  // namespace levelmill::chain
