#pragma once

#include <string>

#include "levels/record.h"

namespace levelmill {

// The level with `rules` in place of its own rule set, where its game has a Game::rules_key. It keeps its
// claims and its labels, and has in Record::before the level as it was, where that could be read.
Record read_under_rules(const Field& level, const std::string& rules);

}  // namespace levelmill
