// Value from TOML.
#include <fmt/core.h>
#include <toml++/toml.h>

#include <algorithm>
#include <sstream>

#include "base/error.h"
#include "base/text.h"
#include "base/value.h"

namespace levelmill {
namespace {

Value convert(const toml::node& node, const std::string& file, int depth);

Value convert_table(const toml::table& table, const std::string& file, int depth) {
  std::vector<std::pair<const toml::key*, const toml::node*>> entries;
  for (const auto& [key, item] : table) entries.emplace_back(&key, &item);
  std::ranges::stable_sort(entries, [](const auto& a, const auto& b) {
    return a.first->source().begin < b.first->source().begin;
  });
  Value::Table result;
  for (const auto& [key, item] : entries) result.emplace_back(key->str(), convert(*item, file, depth + 1));
  return result;
}

Value convert_content(const toml::node& node, const std::string& file, int depth) {
  if (const auto* table = node.as_table()) return convert_table(*table, file, depth);
  if (const auto* array = node.as_array()) {
    Value::List list;
    for (const toml::node& item : *array) list.push_back(convert(item, file, depth + 1));
    return list;
  }
  if (const auto* text = node.as_string()) return text->get();
  if (const auto* integer = node.as_integer()) return integer->get();
  if (const auto* number = node.as_floating_point()) return number->get();
  if (const auto* boolean = node.as_boolean()) return boolean->get();
  std::ostringstream date;
  date << toml::node_view<const toml::node>(node);
  return date.str();
}

Value convert(const toml::node& node, const std::string& file, int depth) {
  const toml::source_region& place = node.source();
  if (depth > kMaxNesting) {
    throw InputError(
        fmt::format("{}:{}: nested too deeply; the limit is {}", file, place.begin.line, kMaxNesting));
  }
  Value value = convert_content(node, file, depth);
  value.line = std::max(place.begin.line, 1U);
  value.last_line = std::max(place.end.line, value.line);
  return value;
}

// toml++ follows a dotted key by recursion with no limit, so a line of thousands of dots is refused first.
void refuse_endless_keys(std::string_view text, const std::string& file) {
  constexpr int kMaxDots = 4096;
  int line = 1;
  int dots = 0;
  for (const char c : text) {
    if (c == '\n') ++line;
    dots = c == '\n' ? 0 : dots + static_cast<int>(c == '.');
    if (dots > kMaxDots)
      throw InputError(fmt::format("{}:{}: more than {} dots in a line", file, line, kMaxDots));
  }
}

}  // namespace

Value parse_toml(std::string_view text, const std::string& file) {
  refuse_endless_keys(text, file);
  try {
    return convert(toml::parse(text), file, 0);
  } catch (const toml::parse_error& error) {
    throw InputError(fmt::format("{}:{}: not valid TOML at column {}: {}{}", file, error.source().begin.line,
                                 error.source().begin.column, error.description(),
                                 paste_hint(text, error.source().begin.line)));
  }
}

}  // namespace levelmill
