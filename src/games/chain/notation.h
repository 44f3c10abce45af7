// Chain boards to and from the keys that people write.
#pragma once

#include "base/field.h"
#include "board/board.h"
#include "games/chain/layout.h"

namespace levelmill::chain {

Layout read_layout(const Field& level);
Value print_layout(const Layout& layout);

// The cells on which a set may put pieces. Its picture has one character a cell, as in the other games, or
// two, as in a level.
Board read_set_board(const Field& set);

}  // namespace levelmill::chain
