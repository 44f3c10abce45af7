// How far a set's levels lie from the picture of its `near`, for `generate` and `info`.
#pragma once

#include <span>
#include <string>

#include "base/value.h"
#include "library/near_summary.h"

namespace levelmill::cli {

// Two lines, or nothing for an empty summary.
std::string near_text(std::string_view set, std::span<const AtDistance> summary);
// Adds `near` to a set's table, unless the summary is empty.
void print_near(std::span<const AtDistance> summary, Value& set);

}  // namespace levelmill::cli
