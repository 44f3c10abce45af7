#include "base/field.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include <cstring>
#include "base/error.h"
#include "base/text.h"

namespace levelmill {
namespace {

template <class Number>
std::optional<Number> parse_number(std::string_view text) {
  text = trimmed(text);
  Number number{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return number;
}

std::optional<int64_t> whole_number(const Value& value) {
  constexpr double kExactLimit = 0x1p53;
  if (const auto* integer = value.as<int64_t>()) return *integer;
  if (const auto* text = value.as<std::string>()) return parse_number<int64_t>(*text);
  const auto* number = value.as<double>();
  if (number != nullptr && std::abs(*number) < kExactLimit && *number == std::floor(*number)) {
    return static_cast<int64_t>(*number);
  }
  return std::nullopt;
}

std::string describe(Range allowed) {
  if (allowed.unbounded()) return "";
  if (allowed.high == Range{}.high) return fmt::format(" from {} up", allowed.low);
  return fmt::format(" from {} to {}", allowed.low, allowed.high);
}

// Tells most names apart by their first two letters, which no spelling changes.
class NameStart {
 public:
  explicit NameStart(std::string_view name) : letters_(name.size() < 2 ? 0 : letters_of(name.begin())) {}
  bool rules_out(const std::string& name) const {
    const uint16_t letters = name.empty() ? 0 : letters_of(name.c_str());
    return letters != letters_ && are_letters(letters & letters_);
  }

 private:
  // In lower case.
  static uint16_t letters_of(const char* name) {
    uint16_t pair = 0;
    std::memcpy(&pair, name, sizeof pair);
    return pair | 0x2020;
  }
  // Blanks and '-', which same_name() drops or changes, lack this bit.
  static bool are_letters(uint16_t pair) { return (pair & 0x4040) == 0x4040; }

  uint16_t letters_;
};

}  // namespace

const Value& Field::value() const {
  if (!*this) fail("this key is missing");
  return *value_;
}

void Field::fail(std::string_view message) const {
  std::string place(file_);
  if (line_ > 0) place += fmt::format(":{}", line_);
  if (!key_.empty()) place += ": " + printable(key_);
  throw InputError(fmt::format("{}: {}", place, message));
}

void Field::fail_expecting(std::string_view expected) const {
  if (!*this) fail(fmt::format("this key is missing; give {}", expected));
  fail(fmt::format("expected {}, not {}", expected, printable(to_json(*value_), 40)));
}

Field Field::at_line(uint32_t line) const {
  Field moved = *this;
  moved.line_ = line;
  return moved;
}

Field Field::child(const Value* value, std::string_view key) const {
  const uint32_t line = value != nullptr && value->line > 0 ? value->line : line_;
  if (key_.empty()) return {value, file_, line, key};
  Field result(value, file_, line, key_);
  if (!key.empty()) result.key_.append(1, '.').append(key);
  return result;
}

Field Field::operator[](std::string_view key) const {
  if (!*this) return child(nullptr, key);
  if (!is<Value::Table>()) fail_expecting("a table of keys");
  const Value* found = nullptr;
  const NameStart start(key);
  for (const auto& [name, item] : *value_->as<Value::Table>()) {
    if (start.rules_out(name) || !same_name(name, key)) continue;
    if (found != nullptr) child(&item, name).fail("this key is given twice; keep one");
    found = &item;
  }
  return child(found, key);
}

std::vector<std::pair<std::string_view, Field>> Field::entries() const {
  if (!is<Value::Table>()) fail_expecting("a table of keys");
  std::vector<std::pair<std::string_view, Field>> result;
  for (const auto& [name, item] : *value_->as<Value::Table>()) result.emplace_back(name, child(&item, name));
  return result;
}

void Field::allow_keys(std::span<const std::string_view> keys) const {
  if (!is<Value::Table>()) fail_expecting("a table of keys");
  for (const auto& entry : *value_->as<Value::Table>()) {
    const std::string& name = entry.first;
    if (std::ranges::find(keys, name) != keys.end()) continue;
    if (std::ranges::any_of(keys, [&](std::string_view key) { return same_name(key, name); })) continue;
    child(&entry.second, name)
        .fail(fmt::format("unknown key; {}Allowed here: {}", suggestion(name, keys), one_of(keys)));
  }
}

std::vector<Field> Field::items() const {
  if (!is<Value::List>()) fail_expecting("a list");
  std::vector<Field> result;
  result.reserve(value_->as<Value::List>()->size());
  for (const Value& item : *value_->as<Value::List>()) result.push_back(child(&item, ""));
  return result;
}

std::vector<Field> Field::one_or_many() const { return is<Value::List>() ? items() : std::vector{*this}; }

bool Field::boolean() const {
  if (is<bool>()) return *value_->as<bool>();
  if (is<std::string>() && same_name(text(), "true")) return true;
  if (is<std::string>() && same_name(text(), "false")) return false;
  fail_expecting("true or false");
}

int64_t Field::integer(Range allowed) const {
  const std::optional<int64_t> number = *this ? whole_number(*value_) : std::nullopt;
  if (!number || !allowed.contains(*number)) fail_expecting("a whole number" + describe(allowed));
  return *number;
}

double Field::number() const {
  std::optional<double> result;
  if (is<double>()) result = *value_->as<double>();
  if (is<int64_t>()) result = static_cast<double>(*value_->as<int64_t>());
  if (is<std::string>()) result = parse_number<double>(text());
  if (!result || !std::isfinite(*result)) fail_expecting("a number");
  return *result;
}

Count Field::count() const {
  if (is<std::string>()) {
    if (std::optional<Count> parsed = Count::parse(trimmed(*value_->as<std::string>())))
      return std::move(*parsed);
  } else if (const auto number = *this ? whole_number(*value_) : std::nullopt; number && *number >= 0) {
    return static_cast<uint64_t>(*number);
  }
  fail_expecting("a count, as a whole number or a string of digits");
}

Range Field::range(Range allowed) const {
  const std::vector<Field> ends = one_or_many();
  if (ends.empty() || ends.size() > 2 || (!is<Value::List>() && !(*this && whole_number(*value_)))) {
    fail_expecting("[low, high] or one whole number" + describe(allowed));
  }
  const Range result{ends.front().integer(allowed), ends.back().integer(allowed)};
  if (result.empty())
    fail(fmt::format("a range is [low, high], and {} is above {}", result.low, result.high));
  return result;
}

std::string Field::text() const {
  if (is<std::string>()) return *value_->as<std::string>();
  if (is<int64_t>()) return std::to_string(*value_->as<int64_t>());
  fail_expecting("text");
}

size_t Field::choice(std::span<const std::string_view> names) const {
  if (!is<std::string>()) fail_expecting(one_of(names));
  const std::string& name = *value_->as<std::string>();
  for (size_t i = 0; i < names.size(); ++i) {
    if (same_name(name, names[i])) return i;
  }
  fail(fmt::format("'{}' is not known; {}Allowed: {}", printable(name, 40), suggestion(name, names),
                   one_of(names)));
}

}  // namespace levelmill
