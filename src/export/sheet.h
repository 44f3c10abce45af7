// The contact sheet: many levels on one SVG picture, or on one web page for printing.
#pragma once

#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "export/sheet/panel.h"
#include "levels/record.h"

namespace levelmill {

// Its `name` label, or else its game's name.
std::string level_name(const Record& record);
// What is known of it, in a line: "par 7, difficulty 40", or "no solution".
std::string level_facts(const Record& record);

class ContactSheet {
 public:
  // With solutions, a level that has one is drawn twice: itself, then its solution.
  explicit ContactSheet(bool with_solutions) : with_solutions_(with_solutions) {}

  // Starts a new row under a heading.
  void add_heading(std::string_view text) { items_.emplace_back(std::string(text)); }
  // The record's solution, if it is to be drawn, is a true one.
  void add_level(std::string_view title, std::string_view facts, const Record& record);

  // An SVG file, no wider than its panels need.
  std::string finish(std::string_view title) const;
  // An HTML file, in which no panel is split across pages.
  std::string finish_for_print(std::string_view title) const;

 private:
  bool with_solutions_;
  std::vector<std::variant<std::string, Panel>> items_;  // headings and levels
};

// One level as an SVG file.
std::string level_svg(const Record& record, bool with_solution);

}  // namespace levelmill
