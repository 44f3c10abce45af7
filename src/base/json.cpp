// Value to and from JSON.
#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <sstream>

#include "base/error.h"
#include "base/outline.h"
#include "base/text.h"
#include "base/value.h"

namespace levelmill {
namespace {

using Json = nlohmann::ordered_json;

// Builds a Value from the parser's events, which keep the digits of an integer too long for a double.
class Builder {
 public:
  Builder(std::string_view text, const std::string& file, uint32_t line)
      : text_(text), file_(file), line_(line) {}

  bool null() { return add({}); }
  bool boolean(bool value) { return add(value); }
  bool number_integer(int64_t value) { return add(value); }
  bool number_unsigned(uint64_t value) { return value > INT64_MAX ? add(std::to_string(value)) : add(value); }
  bool number_float(double value, const std::string& digits) {
    return digits.find_first_of(".eE") == std::string::npos ? add(digits) : add(value);
  }
  bool string(std::string& value) { return add(std::move(value)); }
  static bool binary(Json::binary_t& /*value*/) { return false; }
  bool start_object(size_t /*size*/) { return open(true); }
  bool start_array(size_t /*size*/) { return open(false); }
  bool end_object() { return close(); }
  bool end_array() { return close(); }
  bool key(std::string& name) {
    open_.back().table.emplace_back(std::move(name), Value());
    return true;
  }
  bool parse_error(size_t position, const std::string& /*token*/, const Json::exception& error) {
    const std::string_view before = text_.substr(0, position > 0 ? position - 1 : 0);
    std::string_view reason = error.what();
    if (const size_t colon = reason.find(": "); colon != std::string_view::npos)
      reason.remove_prefix(colon + 2);
    const size_t breaks = std::ranges::count(before, '\n');
    throw InputError(fmt::format("{}:{}: not valid JSON at column {}: {}{}", file_, line_ + breaks,
                                 before.size() - before.rfind('\n'), reason.substr(0, 200),
                                 paste_hint(text_, breaks + 1)));
  }

  Value take() { return std::move(root_); }

 private:
  struct Open {
    bool is_table;
    Value::Table table;
    Value::List list;
  };

  bool open(bool is_table) {
    if (open_.size() >= kMaxNesting) {
      throw InputError(fmt::format("{}:{}: nested too deeply; the limit is {}", file_, line_, kMaxNesting));
    }
    open_.push_back({is_table, {}, {}});
    return true;
  }

  bool close() {
    Open done = std::move(open_.back());
    open_.pop_back();
    return done.is_table ? add(std::move(done.table)) : add(std::move(done.list));
  }

  bool add(Value value) {
    value.line = value.last_line = line_;
    if (open_.empty()) {
      root_ = std::move(value);
    } else if (open_.back().is_table) {
      open_.back().table.back().second = std::move(value);
    } else {
      open_.back().list.push_back(std::move(value));
    }
    return true;
  }

  std::string_view text_;
  const std::string& file_;
  uint32_t line_;
  std::vector<Open> open_;
  Value root_;
};

Json json_of(const Value& value) {
  if (const auto* text = value.as<std::string>()) return *text;
  if (const auto* integer = value.as<int64_t>()) return *integer;
  if (const auto* number = value.as<double>()) return *number;
  if (const auto* boolean = value.as<bool>()) return *boolean;
  if (const auto* list = value.as<Value::List>()) {
    Json::array_t array;
    array.reserve(list->size());
    for (const Value& item : *list) array.push_back(json_of(item));
    return array;
  }
  if (const auto* table = value.as<Value::Table>()) {
    Json::object_t object;
    object.reserve(table->size());
    for (const auto& [key, item] : *table) object.emplace(key, json_of(item));
    return object;
  }
  return nullptr;
}

// The first token at or after `at`, other than a comma or a colon.
size_t next_json_token(std::string_view text, size_t at) {
  while (text[at = text.find_first_not_of(" \t\r\n,:", at)] == '/')
    at = text[at + 1] == '*' ? text.find("*/", at + 2) + 2 : text.find_first_of("\r\n", at);
  return at;
}

}  // namespace

Outline outline_json(std::string_view text) {
  using Event = Json::parse_event_t;
  std::istringstream stream{std::string(text)};
  std::vector<Outline> open(1);
  Outline next;
  TextSpan token;
  // The parser has read just past the token of each event, or one byte further after a number.
  const auto note = [&](int /*depth*/, Event event, const Json& parsed) {
    token.begin = next_json_token(text, token.end);
    token.end = event == Event::value && parsed.is_number()
                    ? std::min(text.find_first_not_of("+-.0123456789eE", token.begin), text.size())
                    : static_cast<size_t>(stream.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in));
    if (event == Event::key) {
      next = {parsed.get<std::string>(), token};
      return true;
    }
    if (event != Event::object_end && event != Event::array_end) {
      next.value = token;
      open.push_back(std::exchange(next, {}));
    }
    if (event != Event::object_start && event != Event::array_start) {
      open.back().value.end = token.end;
      open[open.size() - 2].items.push_back(std::move(open.back()));
      open.pop_back();
    }
    return true;
  };
  std::ignore = Json::parse(stream, note, /*allow_exceptions=*/true, /*ignore_comments=*/true);
  return std::move(open.front().items.front());
}

Value parse_json(std::string_view text, const std::string& file, uint32_t line) {
  Builder builder(text, file, line);
  Json::sax_parse(text, &builder, Json::input_format_t::json, /*strict=*/true, /*ignore_comments=*/true);
  return builder.take();
}

std::string to_json(const Value& value) {
  return json_of(value).dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace levelmill
