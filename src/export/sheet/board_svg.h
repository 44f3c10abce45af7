// A board as SVG, in units where the largest circle inside a cell has the radius kCellRadius.
#pragma once

#include <string>

#include "export/sheet/illustration.h"

namespace levelmill {

inline constexpr double kCellRadius = 20;

struct Extent {
  double left, top, width, height;
};

// The arrows of a wrap included.
Extent extent_of(const Board& board);

// Each gives <g> elements with this `transform`. That of class "cells" has one child a cell.
std::string draw_diagram(const Board& board, const Diagram& diagram, std::string_view transform);
std::string draw_wiring(const Board& board, const WiringMap& wiring, std::string_view transform);

// The radius in pixels under which a cell of these drawings is hard to read.
double legible_radius(const Illustration& illustration);

// The styles and shapes that they use, which hold inside an element of class "sheet".
std::string board_definitions();

}  // namespace levelmill
