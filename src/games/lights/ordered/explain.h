// Explaining and rating by technique where the order of presses matters.
#pragma once

#include "games/explanation.h"
#include "games/lights/ordered/arena.h"

namespace levelmill::lights::ordered {

// The first of `pose` is the level's canonical one.
Explanation explain_in_order(const Position& position, const Poses& pose, const Answer& answer,
                             TechniqueSet allowed);

// Adds what RatingDepth::reasoned adds. `answer` has a solution.
void rate_reasoning(const Position& position, const Poses& pose, const Answer& answer, Rating& rating);

}  // namespace levelmill::lights::ordered
