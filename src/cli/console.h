// Standard output for results, standard error for everything else.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "base/value.h"
#include "board/scene.h"
#include "cli/command.h"

namespace levelmill::cli {

// These throw SystemError where the output cannot be written. Characters past ASCII that a terminal would
// act on become \u escapes, in text as in JSON. Users' text needs printable() too, for the ASCII ones.
void print(std::string_view text);
// Another program's format, byte for byte unless it goes to a terminal.
void print_data(std::string_view bytes);
void print_json(const Value& value);
void flush_output();

void print_note(std::string_view line);
void print_error(std::string_view message);

// A file's name, fit for a terminal.
std::string path_text(std::string_view path);

// On a terminal, unless NO_COLOR is set.
Colour output_colour();

// Reports what `action` throws, and gives the status for it.
Status reporting_errors(const std::function<Status()>& action);

// "0.25 s", "3 min 20 s", "2 h 5 min".
std::string duration_text(double seconds);

// So many blocks, and a sliver for none.
std::string bar(int64_t length);

// Columns as wide as their widest cell. `alignment` has an 'l' or an 'r' for each.
std::string table_text(const std::vector<std::vector<std::string>>& rows, std::string_view alignment);

}  // namespace levelmill::cli
