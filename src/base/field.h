// Reading input: a Value together with its file and key, so that every complaint can name them.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/count.h"
#include "base/range.h"
#include "base/value.h"

namespace levelmill {

// A view: the Value and the file name must outlive it. A Field may be absent (a missing key, or JSON's null).
// Every reader throws InputError as "FILE:LINE: KEY: what is wrong, and what is allowed". Readers take what
// people write: names in any letter case, "7" or 7.0 for 7, "true" for true.
class Field {
 public:
  Field(const Value& value, std::string_view file) : value_(&value), file_(file), line_(value.line) {}

  explicit operator bool() const { return value_ != nullptr && !value_->is_null(); }
  const Value& value() const;  // fails where absent
  std::string_view file() const { return file_; }
  uint32_t line() const { return line_; }
  template <class T>
  bool is() const {
    return value_ != nullptr && value_->as<T>() != nullptr;
  }

  [[noreturn]] void fail(std::string_view message) const;
  Field at_line(uint32_t line) const;
  // Another value, read as if it stood here.
  Field with_value(const Value& value) const { return child(&value, ""); }

  // Tables. A key that is given twice, in any spelling, is an error.
  Field operator[](std::string_view key) const;
  std::vector<std::pair<std::string_view, Field>> entries() const;
  // Refuses any other key, suggesting the nearest.
  void allow_keys(std::span<const std::string_view> keys) const;
  void allow_keys(std::initializer_list<std::string_view> keys) const { allow_keys(std::span(keys)); }

  std::vector<Field> items() const;
  // A list's items, or else this one value.
  std::vector<Field> one_or_many() const;

  bool boolean() const;
  int64_t integer(Range allowed) const;
  double number() const;
  Count count() const;
  // [low, high] or one number.
  Range range(Range allowed) const;
  // Text, or a whole number as its digits.
  std::string text() const;
  // The index of one of `names`.
  size_t choice(std::span<const std::string_view> names) const;

  bool boolean_or(bool absent) const { return *this ? boolean() : absent; }
  int64_t integer_or(int64_t absent, Range allowed) const { return *this ? integer(allowed) : absent; }
  Range range_or(Range absent, Range allowed) const { return *this ? range(allowed) : absent; }
  // For an enum whose values count from 0 in the order of `names`.
  template <class Enum>
  Enum choice_or(Enum absent, std::span<const std::string_view> names) const {
    return *this ? static_cast<Enum>(choice(names)) : absent;
  }

 private:
  Field(const Value* value, std::string_view file, uint32_t line, std::string_view key)
      : value_(value), file_(file), line_(line), key_(key) {}
  Field child(const Value* value, std::string_view key) const;
  [[noreturn]] void fail_expecting(std::string_view expected) const;

  const Value* value_;
  std::string_view file_;
  uint32_t line_;
  std::string key_;
};

}  // namespace levelmill
