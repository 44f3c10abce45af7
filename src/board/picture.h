// Pictures: boards as people write them, one symbol a cell.
#pragma once

#include <string>
#include <vector>

#include "base/field.h"

namespace levelmill {

inline constexpr int kMaxCells = 4096;
inline constexpr int kMaxPictureSymbols = 4 * kMaxCells;  // '#' included

// Rows with their spaces taken out, and no blank rows.
struct Picture {
  std::vector<std::string> rows;
  std::vector<uint32_t> lines;  // each row's line in its file, for errors; empty where it came from none

  // Fails at the line of `row`.
  [[noreturn]] void fail(const Field& field, size_t row, std::string_view message) const;
};

// From a multi-line string or a list of rows. Every character must be one of `symbols`, which `described`
// puts in words for the error: "digits 0 to 1, and # for no cell".
Picture read_picture(const Field& field, std::string_view symbols, std::string_view described);

}  // namespace levelmill
