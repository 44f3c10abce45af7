// What makes a level hard: the decisions on the way to clearing it. docs/chain.md defines each feature.
#pragma once

#include "games/chain/reasoning.h"
#include "rating/model.h"

namespace levelmill::chain {

Model luck_model();       // chain-1
Model reasoning_model();  // chain-2
// The most that each feature with a weight in chain-2 can be, where forced links solve the level.
Features most_with_forced_links();

struct Measured {
  Features features{};
  Reasoning reasoning;  // at reasoned depth
  Order guide{};        // as guiding_order() gives it
  uint64_t steps = 0;   // the work that it took
};

// `order` clears the original level. Where it is known to be the only one, `unique` saves work and changes
// nothing. Otherwise it is used only where a long search finds no order of its own.
Measured measure(const Canonical& level, const Order& order, bool unique, RatingDepth depth);
// The order of the canonical layout from which the explainer takes its guesses. The arguments are as above.
Order guiding_order(const Canonical& level, const Order& order, bool unique);
// Whether that search finds one.
bool finds_own_order(const Canonical& level);

}  // namespace levelmill::chain
