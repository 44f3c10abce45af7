// What a job's set asks of its levels, and proofs that it cannot be had.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "games/chain/layout.h"
#include "games/generator.h"

namespace levelmill::chain {

// One symmetry's orbits of the cells that may hold pieces, and a number of pieces that fills whole orbits.
struct Form {
  using Orbits = std::vector<std::vector<uint8_t>>;
  std::shared_ptr<const Orbits> orbits;
  int pieces = 0;
};

struct Recipe {
  int rows = 0;
  int columns = 0;
  int cells = 0;  // that may hold pieces
  bool jump = true;
  bool reverse = true;
  bool free_start = false;
  std::optional<int> start_cell;  // where the set fixes it
  std::array<int, 2> values{};    // by Trait: how many shapes and colours a level may use
  bool symmetric_colours = false;
  Range pieces;
  std::vector<Form> forms;  // none where no symmetry allows for the pieces

  bool all_match() const { return values[kShape] == 1 || values[kColour] == 1; }

  // Pieces of shape 0 and colour 0 on `orbits`, with no start. `twins` gets, for each piece, those that must
  // share its colour, itself included.
  Layout lay_out(std::span<const std::vector<uint8_t>* const> orbits, PiecesByPiece& twins) const;
};

Recipe read_recipe(const Field& set);

// How many orbits there are of 1, 2, 4 and 8 cells.
class OrbitStock {
 public:
  explicit OrbitStock(const Form::Orbits& orbits);
  void take(size_t cells) { --counts_.at(std::countr_zero(cells)); }
  bool can_fill(int pieces) const;
  // Whether one orbit of so many cells, and others, can.
  bool can_fill_with(size_t cells, int pieces) const;

 private:
  std::array<int, 4> counts_{};
};

// Why no level of the recipe has a number of solutions in this range, as a clause. Empty without a proof.
std::string why_impossible(const Recipe& recipe, Range solutions);

}  // namespace levelmill::chain
