// The contact sheet: many levels on one SVG picture.
#pragma once

#include <string>
#include <string_view>

#include "board/scene.h"

namespace levelmill {

class ContactSheet {
 public:
  // With solutions, each level takes two panels: itself, then its solution.
  explicit ContactSheet(bool with_solutions) : panels_(with_solutions ? 2 : 1) {}

  // Starts a new row under a heading.
  void add_heading(std::string_view text);
  // `solution` is null exactly where the sheet has none.
  void add_level(std::string_view title, std::string_view facts, std::string_view id, const Scene& level,
                 const Scene* solution);

  std::string finish(std::string_view title);

 private:
  void end_row();

  int panels_;
  std::string body_;
  int top_ = 0;      // of the row being filled
  int used_ = 0;     // its panels so far
  int tallest_ = 0;  // its height
};

}  // namespace levelmill
