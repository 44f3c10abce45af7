// Playtest CSV files, as the player page saves them or as a spreadsheet saves them again.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace levelmill {

// Its numbers are finite, so they have a total order.
struct AttemptState {
  std::string player;  // under Unicode's NFKC case folding
  std::string level;   // its id, spelled as id_text() does
  bool solved = false;
  double hints = 0;
  std::optional<double> moves;
  std::optional<double> seconds;

  bool failed() const { return !solved || hints > 0; }
  auto operator<=>(const AttemptState&) const = default;
};

// One row: an attempt as it stood when it was saved.
struct Attempt {
  AttemptState state;
  std::string uid;  // may be empty
  double revision = 0;
};

// The rows under one header.
using SavedAttempts = std::vector<Attempt>;

// Files that were joined end to end hold several. Throws InputError, naming `file`, the line and the column.
std::vector<SavedAttempts> parse_saves(std::string_view text, const std::string& file);

}  // namespace levelmill
