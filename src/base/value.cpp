#include "base/value.h"

namespace levelmill {

Value::Value() = default;
Value::Value(bool value) : data_(value) {}
Value::Value(double value) : data_(value) {}
Value::Value(const char* value) : data_(std::string(value)) {}
Value::Value(std::string_view value) : data_(std::string(value)) {}
Value::Value(std::string value) : data_(std::move(value)) {}
Value::Value(List value) : data_(std::move(value)) {}
Value::Value(Table value) : data_(std::move(value)) {}
Value::Value(const Value& other) = default;
Value::Value(Value&& other) noexcept = default;
Value& Value::operator=(const Value& other) = default;
Value& Value::operator=(Value&& other) noexcept = default;
Value::~Value() = default;

const Value* Value::find(std::string_view key) const {
  if (const auto* table = as<Table>()) {
    for (const auto& [name, value] : *table) {
      if (name == key) return &value;
    }
  }
  return nullptr;
}

Value& Value::set(std::string_view key, Value value) {
  if (is_null()) data_ = Table{};
  auto& table = std::get<Table>(data_);
  for (auto& [name, old] : table) {
    if (name == key) {
      old = std::move(value);
      return *this;
    }
  }
  table.emplace_back(key, std::move(value));
  return *this;
}

void Value::erase(std::string_view key) {
  if (auto* table = std::get_if<Table>(&data_)) {
    std::erase_if(*table, [&](const auto& entry) { return entry.first == key; });
  }
}

void Value::append(Value value) {
  if (is_null()) data_ = List{};
  std::get<List>(data_).push_back(std::move(value));
}

bool Value::operator==(const Value& other) const { return data_ == other.data_; }

}  // namespace levelmill
