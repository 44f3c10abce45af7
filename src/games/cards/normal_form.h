// The steps of compiling a Problem that concern its rules and areas.
#pragma once

#include "games/cards/problem.h"

namespace levelmill::cards {

// By kind in the rules: its kind in the problem.
using Renumbering = std::array<Kind, kSubjects>;
inline constexpr Kind kNotInPlay = UINT8_MAX;

// Fills `scorings` and `shapes` from `original`. In this normal form:
// - `shapes` holds the areas that some rule reads, each once. If there is none, it holds "king" where that is
//   the rule set's `neighbours`, and else "sides". A card with no likes has the first as its `neighbours`.
// - There is one `each` for each count, in order. Those over the card's `neighbours` are added to its likes,
//   unless they are `distinct`.
// - A `when` or `needs` has one condition for each count, in order. An `at_most` that always holds is
// kNoLimit.
// - A `when` that cannot hold is dropped. `needs` that cannot hold become one that asks for too many.
// - The `score` rules come first, as written, and then the `add` rules, sorted.
void normalise_rules(const Puzzle& puzzle, const Renumbering& number, Problem& problem);

// The most places, edges included, that a normal area has for any cell.
int most_places(const Area& normal, const Board& board);

// The board's cell c is cells[position[c]].
Neighbourhood lay_area(const Area& normal, const Board& board, std::span<const BoardCell> cells,
                       std::span<const Cell> position);

}  // namespace levelmill::cards
