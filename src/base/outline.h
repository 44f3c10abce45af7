// Where the values of a TOML or JSON document stand in its text.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace levelmill {

struct TextSpan {
  size_t begin = 0;
  size_t end = 0;
};

struct Outline {
  std::string name;  // in its table
  TextSpan key;      // of a dotted key, the last part
  TextSpan value;
  // False for what TOML spreads over lines of `key = value`, which has no `value` span: the document, a
  // [table], an array of [[tables]], or the table of a dotted key.
  bool is_literal = true;
  std::vector<Outline> items;  // of a list or a table, in the order written
};

// For text that parse_toml() or parse_json() takes.
Outline outline_toml(std::string_view text);
Outline outline_json(std::string_view text);

}  // namespace levelmill
