#pragma once

#include <memory>

#include "games/generator.h"

namespace levelmill::cards {

// Draws holes, fixed cards and a hand, then solves and rates the level that they make.
std::unique_ptr<Generator> make_generator(const Field& set, const Request& request);

}  // namespace levelmill::cards
