#include "base/rewrite.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <span>

#include "base/error.h"
#include "base/outline.h"

namespace levelmill {
namespace {

// Equal but for the order of keys. An empty table is as good as none, since dotted keys cannot write one.
bool reads_the_same(const Value& a, const Value& b) {
  if (a.as<Value::List>() != nullptr && b.as<Value::List>() != nullptr)
    return std::ranges::equal(*a.as<Value::List>(), *b.as<Value::List>(), reads_the_same);
  if (a.as<Value::Table>() == nullptr || b.as<Value::Table>() == nullptr)
    return a == b || (a.as<double>() != nullptr && to_json(a) == to_json(b));  // nan differs from itself
  const auto is_empty = [](const Value& value) { return value == Value(Value::Table{}); };
  return std::ranges::all_of(*a.as<Value::Table>(),
                             [&](const auto& entry) {
                               const Value* other = b.find(entry.first);
                               return other != nullptr ? reads_the_same(entry.second, *other)
                                                       : is_empty(entry.second);
                             }) &&
         std::ranges::all_of(*b.as<Value::Table>(), [&](const auto& entry) {
           return a.find(entry.first) != nullptr || is_empty(entry.second);
         });
}

class Rewriter {
 public:
  Rewriter(std::string_view text, Syntax syntax)
      : text_(text),
        toml_(syntax == Syntax::toml),
        spaced_(toml_ || text.find("\": ") != std::string_view::npos),
        newline_(text.find("\r\n") == std::string_view::npos ? "\n" : "\r\n") {}

  void change(const Outline& place, const Value& from, const Value& to) {
    if (reads_the_same(from, to)) return;
    const auto* old_list = from.as<Value::List>();
    const auto* new_list = to.as<Value::List>();
    if (old_list != nullptr && new_list != nullptr && old_list->size() == new_list->size()) {
      for (size_t i = 0; i < old_list->size(); ++i) change(place.items[i], (*old_list)[i], (*new_list)[i]);
    } else if (from.as<Value::Table>() != nullptr && to.as<Value::Table>() != nullptr) {
      change_table(place, from, to);
    } else if (place.is_literal) {
      const auto* text = to.as<std::string>();
      edits_.push_back({place.value, text != nullptr ? quoted_like(place.value, *text) : literal(to)});
    }
  }

  std::string result() {
    std::ranges::stable_sort(edits_, {},
                             [](const Edit& edit) { return std::pair(edit.span.begin, edit.span.end); });
    std::string text;
    size_t done = 0;
    for (const auto& [span, replacement] : edits_) {
      text.append(text_.substr(done, std::max(span.begin, done) - done)).append(replacement);
      done = std::max(done, span.end);
    }
    return text.append(text_.substr(done));
  }

 private:
  struct Edit {
    TextSpan span;
    std::string replacement;
  };

  void change_table(const Outline& table, const Value& from, const Value& to) {
    Value::Table added = *to.as<Value::Table>();
    std::erase_if(added, [&](const auto& entry) { return from.find(entry.first) != nullptr; });
    const auto stays = [&](const Outline& item) { return to.find(item.name) != nullptr; };
    if (table.is_literal && std::ranges::none_of(table.items, stays)) {
      edits_.push_back({table.value, literal(to)});
      return;
    }
    std::span<const Value::Table::value_type> unplaced = added;
    std::vector<const Outline*> kept;  // those written as `key = value`
    std::vector<const Outline*> removed;
    for (const Outline& item : table.items) {
      if (stays(item)) change(item, *from.find(item.name), *to.find(item.name));
      if (!item.is_literal) continue;
      if (!stays(item) && unplaced.empty()) {
        removed.push_back(&item);
        continue;
      }
      kept.push_back(&item);
      if (stays(item)) continue;
      edits_.push_back({item.key, key(unplaced.front().first)});
      edits_.push_back({item.value, literal(unplaced.front().second)});
      unplaced = unplaced.subspan(1);
    }
    for (const Outline* item : removed)
      edits_.push_back({table.is_literal ? span_with_comma(table, *item, kept) : span_of_line(*item), ""});
    if (kept.empty()) return;
    for (const auto& [name, value] : unplaced) add_after(*kept.back(), table.is_literal, entry(name, value));
  }

  // With the comma after it, or at the table's end with the one before it.
  static TextSpan span_with_comma(const Outline& table, const Outline& item,
                                  std::span<const Outline* const> kept) {
    const size_t index = &item - table.items.data();
    if (index > 0 && (kept.empty() || kept.back() < &item))
      return {table.items[index - 1].value.end, item.value.end};
    return {item.key.begin, table.items[index + 1].key.begin};
  }

  // A comment after it stays.
  TextSpan span_of_line(const Outline& item) const {
    const size_t next = std::min(text_.find_first_not_of(" \t\r", item.value.end), text_.size());
    return {line_start(item), next < text_.size() && text_[next] == '\n' ? next + 1 : next};
  }

  size_t line_start(const Outline& item) const { return text_.rfind('\n', item.key.begin) + 1; }

  void add_after(const Outline& last, bool in_braces, const std::string& text) {
    if (in_braces) {
      edits_.push_back({{last.value.end, last.value.end}, comma() + text});
      return;
    }
    // On a line of its own, with the same indentation and the same start of a dotted key.
    const size_t end = std::min(text_.find_first_of("\r\n", last.value.end), text_.size());
    const std::string_view lead = text_.substr(line_start(last), last.key.begin - line_start(last));
    edits_.push_back({{end, end}, fmt::format("{}{}{}", newline_, lead, text)});
  }

  // In the quotes of the string that it replaces, where it needs no escapes.
  std::string quoted_like(TextSpan old, const std::string& content) const {
    const std::string_view written = text_.substr(old.begin, old.end - old.begin);
    const bool multi_line = written.starts_with("\"\"\"") || written.starts_with(std::string(3, '\''));
    const auto needs_escape = [&](unsigned char c) {
      return c == '"' || c == '\'' || c == '\\' || (c < ' ' && c != '\t' && (c != '\n' || !multi_line));
    };
    if ((!multi_line && !written.starts_with('\'')) || std::ranges::any_of(content, needs_escape))
      return to_json(content);
    const std::string_view quotes = written.substr(0, multi_line ? 3 : 1);
    std::string text(quotes);
    if (written.substr(quotes.size()).starts_with(newline_)) text += newline_;  // which TOML drops
    for (const char c : content) text += c == '\n' ? newline_ : std::string_view(&c, 1);
    return text.append(quotes);
  }

  std::string comma() const { return spaced_ ? ", " : ","; }

  std::string key(const std::string& name) const {
    const auto is_bare = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_' || c == '-'; };
    return toml_ && !name.empty() && std::ranges::all_of(name, is_bare) ? name : to_json(name);
  }

  std::string entry(const std::string& name, const Value& value) const {
    return key(name) + (toml_ ? " = " : spaced_ ? ": " : ":") + literal(value);
  }

  std::string literal(const Value& value) const {
    std::string items;
    const auto add = [&](const std::string& item) { items += (items.empty() ? "" : comma()) + item; };
    if (const auto* list = value.as<Value::List>()) {
      for (const Value& item : *list) add(literal(item));
      return '[' + items + ']';
    }
    const auto* table = value.as<Value::Table>();
    if (table == nullptr) return to_json(value);  // a JSON string or number is a TOML one too
    for (const auto& [name, item] : *table) add(entry(name, item));
    return toml_ && !items.empty() ? "{ " + items + " }" : '{' + items + '}';
  }

  std::string_view text_;
  bool toml_;
  bool spaced_;
  std::string_view newline_;
  std::vector<Edit> edits_;
};

}  // namespace

Value parse_document(std::string_view text, Syntax syntax, const std::string& file) {
  return syntax == Syntax::toml ? parse_toml(text, file) : parse_json(text, file);
}

std::optional<std::string> rewrite(std::string_view text, Syntax syntax, const Value& wanted) {
  try {
    const Value written = parse_document(text, syntax, "");
    Rewriter rewriter(text, syntax);
    rewriter.change(syntax == Syntax::toml ? outline_toml(text) : outline_json(text), written, wanted);
    std::string result = rewriter.result();
    if (reads_the_same(parse_document(result, syntax, ""), wanted)) return result;
    return std::nullopt;
  } catch (const InputError&) {
    return std::nullopt;
  }
}

}  // namespace levelmill
