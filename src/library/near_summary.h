#pragma once

#include <vector>

#include "pack/reader.h"

namespace levelmill {

// The levels of a set with `near` that lie at one distance from its picture.
struct AtDistance {
  uint64_t distance = 0;
  uint64_t levels = 0;
  bool closest_proven = true;  // of them all
};

// By rising distance. Empty for a set that `near` did not make.
std::vector<AtDistance> summarise_near(const PackReader& pack, size_t set);

}  // namespace levelmill
