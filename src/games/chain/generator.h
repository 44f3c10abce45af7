#pragma once

#include <memory>

#include "games/generator.h"

namespace levelmill::chain {

std::unique_ptr<Generator> make_generator(const Field& set, const Request& request);

}  // namespace levelmill::chain
