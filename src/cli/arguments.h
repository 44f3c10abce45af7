// Making the command line's words safe from CLI11's guesses.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "cli/command.h"

namespace levelmill::cli {

// The words after the program's name, such that `--seed=` has an empty value and `[a,b]` is a name, not a
// list. Throws InputError where a flag stands in place of another's value.
std::vector<std::string> guarded_words(std::span<char*> words, std::span<const Command> commands,
                                       std::span<const Option> shared);

// A value as the user wrote it.
std::string unguarded(const std::string& word);

}  // namespace levelmill::cli
