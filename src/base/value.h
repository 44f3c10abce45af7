// A TOML or JSON document as one small tree, so that neither library's header spreads through the project.
#pragma once

#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace levelmill {

class Value {
 public:
  using List = std::vector<Value>;
  using Table = std::vector<std::pair<std::string, Value>>;  // in the order written

  Value();
  Value(bool value);
  template <std::integral Integer>
  Value(Integer value) : data_(static_cast<int64_t>(value)) {}
  Value(double value);
  Value(const char* value);
  Value(std::string_view value);
  Value(std::string value);
  Value(List value);
  Value(Table value);
  Value(const Value& other);
  Value(Value&& other) noexcept;
  Value& operator=(const Value& other);
  Value& operator=(Value&& other) noexcept;
  ~Value();

  template <class Items>
  static Value list_of(const Items& items) {
    return List(std::begin(items), std::end(items));
  }

  // T is bool, int64_t, double, std::string, List or Table. Null where the value is of another type.
  template <class T>
  const T* as() const {
    return std::get_if<T>(&data_);
  }
  // Makes it a T. One that it holds already stays as it is.
  template <class T>
  T& become() {
    T* held = std::get_if<T>(&data_);
    return held != nullptr ? *held : data_.template emplace<T>();
  }
  bool is_null() const { return data_.index() == 0; }

  // For tables, by exact key. set() and append() turn a null value into a table or a list.
  const Value* find(std::string_view key) const;
  Value& set(std::string_view key, Value value);
  void erase(std::string_view key);
  void append(Value value);

  bool operator==(const Value& other) const;

  // Where it was written, counted from 1; 0 where it came from no file.
  uint32_t line = 0;
  uint32_t last_line = 0;

 private:
  std::variant<std::monostate, bool, int64_t, double, std::string, List, Table> data_;
};

inline constexpr int kMaxNesting = 32;

// Both throw InputError, naming `file` and the line. Dates become text, and so do integers past 64 bits.
Value parse_toml(std::string_view text, const std::string& file);
Value parse_json(std::string_view text, const std::string& file, uint32_t line = 1);
// The same into `value`, using its memory again: quick for one line after another of like shape.
void parse_json_over(Value& value, std::string_view text, const std::string& file, uint32_t line);

// On one line.
std::string to_json(const Value& value);

}  // namespace levelmill
