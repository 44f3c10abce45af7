// A lights level as an integer program whose optimum is its par.
#pragma once

#include "games/integer_program.h"
#include "games/lights/rules.h"

namespace levelmill::lights {

// It states the rules as they are, with no elimination, so a solver of it relies on none of our algebra.
lp::Program integer_program(const Puzzle& puzzle);

}  // namespace levelmill::lights
