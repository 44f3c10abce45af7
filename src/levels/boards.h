// Solving and checking many boards that share their other keys. games/arrays.h gives the boards' codes.
#pragma once

#include <optional>

#include "games/arrays.h"
#include "levels/solving.h"

namespace levelmill {

// In all that follows, `keys` are a table of the game's level keys, without `game` and `board`. A row of a
// hex board ends at its last cell, unless the key `row_lengths` lists the rows' lengths, `#` included. A key
// or a board that makes no level is an InputError that names the first such board. The work uses all cores,
// and gives nothing once it is stopped.

// Optional: by board, a table of the keys that it does not share, such as `hand`. Called from any thread.
using OwnKeys = std::function<Value(size_t board)>;

// Gives these arrays, each in the boards' own orientation:
//
//   solvable    flag          it is proven to have a solution
//   proven      flag          all of its results are proven; with this and not `solvable`, it has none
//   SCORE_KEY   int32         where the game has scores; no_score() unless it is proven
//   solutions   uint64        a lower bound unless `proven`. See Arrays::large_counts
//   solution    int8, a grid  a best one, or else the best found; 0 in every cell where there is none
//   sequence    int16 (n, 2)  where a grid would lose the solution's order: its cells, then -1
//   difficulty  int8          -1 where it is not rated, for want of a solution or a proven score
//   features    uint8 (n)     the bytes behind it, in the order of the model's features
//   techniques  uint16        where the rating explains it: the bits of a TechniqueSet
//   medals      int32 (3)     where the game has them: pass, good and perfect
//   id          uint8 (16)    as in a pack
//
// The referee has replayed every solution.
std::optional<Arrays> solve_boards(const Game& game, const Value& keys, const Grids& boards,
                                   const Model& model, const SolveSettings& settings,
                                   const OwnKeys& own = {});

// `steps` cells for each board, as [row, column]. The first of [-1, -1] ends a board's.
struct Sequences {
  const int16_t* cells = nullptr;
  size_t steps = 0;
};

// Gives the flag `valid` and the int32 `score`, which is 0 unless it is valid. `solutions` has the boards'
// shape. Where order matters, a grid cannot say enough: those levels need Sequences, and only they take them.
std::optional<Arrays> check_boards(const Game& game, const Value& keys, const Grids& boards,
                                   const std::variant<Grids, Sequences>& solutions,
                                   const std::atomic<bool>* stop = nullptr, const OwnKeys& own = {});

// Below every score.
constexpr int32_t no_score(const Game& game) { return game.objective == Objective::lowest ? -1 : INT32_MIN; }

}  // namespace levelmill
