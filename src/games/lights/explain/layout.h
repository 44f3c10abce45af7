// A setting's presses as the explainer sees them, by position. All the setting's poses give the same.
#pragma once

#include "games/lights/frame.h"

namespace levelmill::lights::explainer {

// What keeps a press from showing its whole shape.
enum class Cut : uint8_t {
  none,
  free_cells,  // it changes some, other than a monster's own
  wall         // an edge or a hole leaves it fewer cells than the widest press has
};

// Lists are in rising order.
struct Layout {
  explicit Layout(const Setting& setting);

  CellLists footprints;  // the bound cells that a press changes
  CellLists pressers;    // the presses that change a bound cell
  std::vector<Cut> cuts;
  std::vector<uint64_t> footprint_words;  // empty past two states or 64 cells

  std::vector<Cell> buttons;  // the presses that change a bound cell
  int widest = 1;             // the most that one changes
};

}  // namespace levelmill::lights::explainer
