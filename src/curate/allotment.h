#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "curate/curve.h"

namespace levelmill {

// How many levels there are of each difficulty.
using Supply = std::array<uint64_t, kTopDifficulty + 1>;

// A difficulty for each target, as near to it as the supply allows, and never lower for a higher target.
// The supply holds at least as many levels as there are targets.
std::vector<int> allot(std::span<const int> targets, Supply supply);

// From the easiest levels to the hardest, but for the thin tails that could not feed `count` levels.
Range well_supplied(const Supply& supply, uint64_t count);

}  // namespace levelmill
