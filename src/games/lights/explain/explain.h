// Explaining and rating by technique, where the order of presses does not matter.
#pragma once

#include "games/answer.h"
#include "games/lights/frame.h"

namespace levelmill::lights {

// As Level::explain().
Explanation explain_board(const Setting& setting, std::span<const uint8_t> cells, const Answer& answer,
                          TechniqueSet allowed);

// The techniques of that explanation, with no words made. `answer` has a solution.
TechniqueSet techniques_of(const Setting& setting, std::span<const uint8_t> cells, const Answer& answer,
                           TechniqueSet allowed);

// Adds what RatingDepth::reasoned adds. `answer` has a solution.
void rate_reasoning(const Setting& setting, std::span<const uint8_t> cells, const Answer& answer,
                    Rating& rating);

}  // namespace levelmill::lights
