#pragma once

#include <cmath>
#include <string>
#include <string_view>
#include <vector>

#include "base/range.h"

namespace levelmill {

// What one `--feature` asks of a number that a level has: a feature, its score or its difficulty. Or, by
// the name `teaches` or `allows`, of its techniques.
struct Filter {
  std::string name;
  double low = -HUGE_VAL;
  double high = HUGE_VAL;
  std::vector<std::string> techniques;
  Range levels;  // the part of the campaign that it holds for, counted from 1

  bool admits(double value) const;
};

bool names_techniques(std::string_view filter_name);

// NAME=LOW..HIGH, NAME=VALUE, NAME with <, <=, > or >=, teaches=NAME or allows=NAME,NAME; then perhaps
// @FIRST..LAST. Throws InputError.
Filter parse_filter(std::string_view text);

}  // namespace levelmill
