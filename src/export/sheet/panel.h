// One level of a sheet: its heading, its boards and its rules.
#pragma once

#include <string>
#include <vector>

#include "export/sheet/illustration.h"

namespace levelmill {

// In pixels, 96 to the inch. With a heading above it, the largest panel fits within margins of 12 mm on both
// A4 (703 wide) and Letter (965 high).
inline constexpr int kWidestPanel = 684;
inline constexpr int kTallestPanel = 880;
inline constexpr int kPanelGap = 12;

struct Caption {
  std::string title;
  std::vector<std::string> facts;  // a line each; empty ones are left out
  std::string id;
  std::string solution_title = "Solution";
};

struct Panel {
  int width = 0;  // a third, a half or all of kWidestPanel, less the gaps
  int height = 0;
  std::string svg;  // elements that lie within that size, from the origin
};

// As narrow as keeps it legible. No rule is cut: what would not fit the largest panel is drawn smaller.
Panel draw_panel(const Caption& caption, const Illustration& illustration);

// The styles and shapes that panels use, which hold inside an element of class "sheet".
std::string panel_definitions();

}  // namespace levelmill
