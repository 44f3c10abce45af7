// Stored rows as arrays.
#pragma once

#include "base/rows.h"
#include "games/arrays.h"
#include "games/game.h"

namespace levelmill {

// `count` rows of one frame, from `first`. They come from a generator, or Level::load() accepts them all.
// Gives the arrays of solve_boards(), `board`, and those of these that the frame has:
//
//   monsters  lights  flags, a grid
//   wiring    lights  flags (cells, cells): [press, changed], with cells counted in reading order
//   hand      cards   int32 (kinds)
//   terrain   cards   int8, a grid: 0 for plain ground, or 1 + the terrain's place in the rules
//   start     chain   int16 (2): [row, column], or -1 for a free start
Arrays arrays_of(const Game& game, const Level& frame, const Rows& rows, size_t first, size_t count);

// The keys that a frame's rows share, as solve_boards() takes them. Those that are arrays above are left out.
Value shared_keys(const Level& frame, const Arrays& arrays);

}  // namespace levelmill
