#pragma once

#include "games/bulk.h"

namespace levelmill::lights {

// Null unless presses go in any order, and the board is small enough. It reads rows without spaces.
std::unique_ptr<LikeReader> make_like_reader(const std::shared_ptr<const Level>& like);

}  // namespace levelmill::lights
