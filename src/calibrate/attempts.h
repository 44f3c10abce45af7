// Playtest CSV files, as the player page saves them or as a spreadsheet saves them again.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace levelmill {

struct Attempt {
  std::string player;   // in lower case
  std::string level;    // its id, spelled as id_text() does
  bool failed = false;  // unsolved, or solved with a hint
  std::string effort;   // its moves and seconds, which tell it from the player's other attempts; or empty

  auto operator<=>(const Attempt&) const = default;
};

// Throws InputError, naming `file`, the line and the column.
std::vector<Attempt> parse_attempts(std::string_view text, const std::string& file);

}  // namespace levelmill
