// Levels with `lit_only` or `monsters_move` for the mill: drawn at random, then proven and rated.
#pragma once

#include "games/generator.h"

namespace levelmill::lights::ordered {

std::unique_ptr<Generator> make_ordered_generator(const Field& set, const Request& request);

}  // namespace levelmill::lights::ordered
