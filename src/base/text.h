// Small helpers for names and messages.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "base/count.h"

namespace levelmill {

std::string lower_case(std::string_view text);
std::string_view trimmed(std::string_view text);

// Whether two keys or option values are one name: letter case, '-', '_' and American spelling aside.
bool same_name(std::string_view a, std::string_view b);

// "a, b or c".
std::string one_of(std::span<const std::string_view> names);

// "did you mean 'board'? " for the nearest of `names`, or nothing where none is near.
std::string suggestion(std::string_view wrong, std::span<const std::string_view> names);

// "1,234,567".
std::string with_commas(std::string_view digits);
std::string with_commas(uint64_t number);
std::string digits(const Count& count);

// "1 level", "2,000 levels"; `plural` where it is not `noun` + "s".
std::string counted(uint64_t number, std::string_view noun, std::string_view plural = {});

// For a line that will not parse: ". The line holds a no-break space: ..." where a word processor or a web
// page has left its mark, else nothing.
std::string paste_hint(std::string_view text, size_t line);

// How many columns of a terminal the text takes.
size_t columns_of(std::string_view text);

// Whether every byte is under 0x7F.
bool is_plain_ascii(std::string_view text);

// With U+FFFD for each byte that is not UTF-8.
std::string valid_utf8(std::string_view text);

// Users' text made fit for one line of a terminal: valid UTF-8, cut to `limit` bytes, with a space for each
// control character, line separator and bidirectional control.
std::string printable(std::string_view text, size_t limit = 80);

// The same JSON, with the characters that printable() removes written as \u escapes.
std::string printable_json(std::string json);

}  // namespace levelmill
