// The features that lights-2 adds to lights-1. docs/lights-techniques.md defines them.
#pragma once

#include "games/answer.h"
#include "games/lights/explain/hasty_plays.h"
#include "games/lights/explain/reasoner.h"

namespace levelmill::lights::explainer {

Model reasoning_model();

// Fills in the techniques, and the features after the first kFeatureCount.
void write_reasoning(const Reasoning& reasoning, const HastyPlays& plays, Rating& rating);

}  // namespace levelmill::lights::explainer
