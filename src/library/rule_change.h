#pragma once

#include <string>

#include "library/source.h"

namespace levelmill {

// The input's levels with their `rules` key replaced, in games that have one. Each keeps its claims and its
// labels, and has in Record::before the level as it was, where that could be read.
Source open_under_rules(const Input& input, const std::string& rules);

}  // namespace levelmill
