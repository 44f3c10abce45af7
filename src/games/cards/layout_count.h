#pragma once

#include <span>

#include "base/count.h"

namespace levelmill::cards {

// The ways to give each of `cells` cells a kind, with no kind used more often than its stock. No stock is
// above `cells`, and together they are at least that.
Count count_layouts(std::span<const int> stock, int cells);

}  // namespace levelmill::cards
