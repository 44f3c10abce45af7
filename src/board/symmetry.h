// The named symmetries that a job may ask for, as groups of cell permutations.
#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "board/board.h"
#include "board/motion.h"

namespace levelmill {

// A motion that maps a board onto itself: cell c goes to image[c].
struct CellMap {
  Motion motion;
  std::vector<Cell> image;
};

// All of them, the identity first. They turn about the middle of the cells, whatever the padding.
std::vector<CellMap> cell_maps(const Board& board);

struct Symmetry {
  std::string_view name;
  std::vector<CellMap> group;             // the identity first
  std::vector<std::vector<Cell>> orbits;  // each sorted, and ordered by first cell
};

// Whether a map takes a game's rules (toggles, locks, goal, fixed cards) onto themselves.
using KeepsRules = std::function<bool(const CellMap&)>;

// The named symmetries that the board and the rules have, "none" first.
std::vector<Symmetry> named_symmetries(const Board& board, const KeepsRules& keeps_rules = {});

// What a set's `symmetry` asks for: one or more, no two with the same group. An absent key means "none".
// One that the board lacks is an error that lists those it has.
std::vector<Symmetry> read_symmetries(const Field& field, const Board& board,
                                      const KeepsRules& keeps_rules = {});

}  // namespace levelmill
