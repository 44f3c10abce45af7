// The first draft of a level: its cells, an order through them, and pieces that match along that order.
#pragma once

#include <optional>

#include "games/chain/draft.h"
#include "games/chain/recipe.h"

namespace levelmill::chain {

// None where no order through the cells that it drew was found. Adds its work to `steps`.
std::optional<Draft> plant(const Recipe& recipe, Random& random, uint64_t& steps);

}  // namespace levelmill::chain
