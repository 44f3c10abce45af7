// The features of the lights model, where order matters. docs/lights-ordered.md defines them.
#pragma once

#include "games/answer.h"
#include "games/lights/ordered/arena.h"

namespace levelmill::lights::ordered {

// `pose` starts with the level's canonical one, and `answer` has a solution.
Features features_of(const Position& position, const Poses& pose, const Answer& answer);

}  // namespace levelmill::lights::ordered
