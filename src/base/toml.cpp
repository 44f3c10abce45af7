// Value from TOML.
#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <sstream>

#include "base/error.h"
#include "base/outline.h"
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

class TomlOutliner {
 public:
  explicit TomlOutliner(std::string_view text) {
    for (size_t at = 0; at < text.size(); ++at) {
      if (at == 0 || text[at - 1] == '\n') line_starts_.push_back(characters_.size());
      if ((text[at] & 0xC0) != 0x80) characters_.push_back(at);
    }
    line_starts_.push_back(characters_.size());
    characters_.push_back(text.size());
  }

  Outline outline(const toml::node& node) const {
    Outline result{.value = span(node.source())};
    if (const auto* table = node.as_table()) {
      result.is_literal = table->is_inline();
      for (const auto& [key, item] : *table) {
        Outline& entry = result.items.emplace_back(outline(item));
        entry.name = key.str();
        entry.key = span(key.source());
      }
      std::ranges::sort(result.items, {}, [](const Outline& item) { return item.key.begin; });
    } else if (const auto* array = node.as_array()) {
      for (const toml::node& item : *array) result.items.push_back(outline(item));
      result.is_literal = std::ranges::all_of(result.items, &Outline::is_literal);
    }
    return result;
  }

 private:
  // toml++ counts lines and characters, from 1.
  size_t offset(const toml::source_position& place) const {
    if (!place) return 0;
    const size_t line = std::min<size_t>(place.line, line_starts_.size()) - 1;
    return characters_[std::min(line_starts_[line] + place.column, characters_.size()) - 1];
  }
  TextSpan span(const toml::source_region& region) const {
    return {offset(region.begin), offset(region.end)};
  }

  std::vector<uint32_t> characters_;  // the offset of each
  std::vector<size_t> line_starts_;   // into characters_
};

}  // namespace

Outline outline_toml(std::string_view text) { return TomlOutliner(text).outline(toml::parse(text)); }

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
