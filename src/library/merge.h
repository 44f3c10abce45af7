#pragma once

#include <set>
#include <span>
#include <string>

#include "base/output_file.h"

namespace levelmill {

struct MergeCounts {
  uint64_t kept = 0;
  uint64_t repeated = 0;
  std::set<std::string> left_out;  // "SET/NAME" of users' own data that it cannot carry over
};

// Streams the packs into one, keeping the first of each id. Sets that agree in name, game and model become
// one.
MergeCounts merge_packs(std::span<const std::string> paths, const OutputFile& output, bool compress);

}  // namespace levelmill
