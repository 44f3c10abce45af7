// Finding the level files and packs that a command is given, and opening either kind.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "levels/level_files.h"

namespace levelmill {

// A file as it is, or the level files and packs anywhere under a folder, by name. Hidden files are passed
// over.
std::vector<Input> list_inputs(const std::string& path);

bool has_level_file_ending(const std::string& path);

// The packs among these files and folders. A level file, or a folder with no pack, is an InputError.
std::vector<std::string> list_packs(std::span<const std::string> paths);

Source open_input(const Input& input);

// The input's levels as read_under_rules() reads them.
Source open_under_rules(const Input& input, const std::string& rules);

}  // namespace levelmill
