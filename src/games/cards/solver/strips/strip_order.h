// The variable order of the strips: line by line, with the strips running across the lines.
//
//   strip  0  1  2  3
//          0  1  2  3   line 0       A strip's diagram remembers only the few cells at its own part of the
//          4  5  6  7   line 1       frontier, however wide the board is.
//          8  9 10 11   line 2
#pragma once

#include <vector>

#include "games/cards/solver/pass.h"

namespace levelmill::cards {

struct StripOrder {
  // Along the lines that leave the narrowest frontiers.
  explicit StripOrder(const Problem& problem);

  std::vector<Cell> all_cells;   // fixed ones too
  std::vector<Cell> free_cells;  // by step
  std::vector<Step> step_of;     // by free cell
  // By cell, under 2^strip_bits. Dropping low bits joins neighbouring strips into ones of about equal width.
  std::vector<uint16_t> strip_of;
  int strip_bits = 0;
};

}  // namespace levelmill::cards
