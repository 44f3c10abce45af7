// The page saves all of its attempts every time, so several saves may hold one attempt, in several states.
#pragma once

#include <span>
#include <vector>

#include "calibrate/attempts.h"

namespace levelmill {

// Each attempt once, in its latest state. Sorted by player, and the same for any order of rows and saves.
std::vector<AttemptState> distinct_attempts(std::span<const SavedAttempts> saves);

}  // namespace levelmill
