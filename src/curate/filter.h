#pragma once

#include <cmath>
#include <string>
#include <string_view>

#include "base/range.h"

namespace levelmill {

// What one `--feature` asks of a number that a level has: a feature, its score or its difficulty.
struct Filter {
  std::string name;
  double low = -HUGE_VAL;
  double high = HUGE_VAL;
  Range levels;  // the part of the campaign that it holds for, counted from 1

  bool admits(double value) const;
};

// NAME=LOW..HIGH, NAME=VALUE, or NAME with <, <=, > or >=; then perhaps @FIRST..LAST. Throws InputError.
Filter parse_filter(std::string_view text);

}  // namespace levelmill
