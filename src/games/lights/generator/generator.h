// Lights Out levels for the mill: scrambled backwards from the solved board, then proven and rated.
#pragma once

#include "games/generator.h"

namespace levelmill::lights {

std::unique_ptr<Generator> make_generator(const Field& set, const Request& request);

}  // namespace levelmill::lights
