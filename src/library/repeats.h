#pragma once

#include <cstdint>

#include "pack/reader.h"

namespace levelmill {

// How many of a pack's rows have the id of an earlier row. It reads the ids twice or more rather than hold
// them all.
uint64_t count_repeated_ids(const PackReader& pack);

}  // namespace levelmill
