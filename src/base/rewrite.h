// Changing values in a document that a person wrote, and keeping every other byte.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/value.h"

namespace levelmill {

enum class Syntax : bool { toml, json };

// Throws InputError, naming `file`.
Value parse_document(std::string_view text, Syntax syntax, const std::string& file);

// `text`, which is valid and has no byte order mark, changed so that it reads as `wanted`. A new key takes
// the place of a removed one, or else comes last. The result has been read back; there is none where it
// differed, as when `wanted` lacks a whole [table].
std::optional<std::string> rewrite(std::string_view text, Syntax syntax, const Value& wanted);

}  // namespace levelmill
