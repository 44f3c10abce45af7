// Writing corrected claims back into a level file.
#pragma once

#include <filesystem>
#include <vector>

#include "levels/level_files.h"

namespace levelmill {

struct Correction {
  size_t index;  // of the level in its file, bad ones included
  Record claimed;
  Record corrected;
  bool written = false;
};

// Make it before the file is read, so that an edit made meanwhile is noticed and not overwritten.
class FileUpdate {
 public:
  // `input` is a TOML, JSON or JSON Lines file.
  explicit FileUpdate(Input input);

  // Replaces the file at one stroke, where anything changes. `corrections` are in the file's order.
  void write(std::vector<Correction>& corrections) const;

 private:
  Input input_;
  std::filesystem::file_time_type last_change_;
};

}  // namespace levelmill
