#pragma once

#include <memory>

#include "games/generator.h"

namespace levelmill::cards {

// Draws holes, fixed cards and a hand, then solves and rates the level that they make.
std::unique_ptr<Generator> make_generator(const Field& set, const Request& request);
// With these limits for each candidate, in place of the usual ones.
std::unique_ptr<Generator> make_generator_within(const Field& set, const Request& request,
                                                 const Limits& limits);

}  // namespace levelmill::cards
