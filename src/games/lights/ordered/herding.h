// How a person traps monsters that move.
#pragma once

#include "games/lights/explain/reasoner.h"
#include "games/lights/ordered/arena.h"

namespace levelmill::lights::ordered {

// One step for each press. `solution` is a shortest one, and the techniques used do not depend on which.
explainer::Reasoning herd(const Position& position, const Poses& pose, const Solution& solution,
                          TechniqueSet allowed);

std::vector<Explanation::Step> word_herding(const Position& position, const explainer::Reasoning& reasoning);

}  // namespace levelmill::lights::ordered
