#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "base/text.h"
#include "base/value.h"

namespace levelmill {

// The keys of one table, as written. What has been learnt from them holds for any table that they match.
class KeyList {
 public:
  KeyList() = default;
  explicit KeyList(const Value::Table& table) {
    for (const auto& entry : table) names_.push_back(entry.first);
  }

  bool matches(const Value::Table& table) const {
    return std::ranges::equal(names_, table, {}, {}, &Value::Table::value_type::first);
  }

  // The place of a key, in any spelling, or size().
  size_t find(std::string_view key) const {
    return std::ranges::find_if(names_, [&](const std::string& name) { return same_name(name, key); }) -
           names_.begin();
  }
  bool has(std::string_view key) const { return find(key) < size(); }
  size_t size() const { return names_.size(); }

 private:
  std::vector<std::string> names_;
};

}  // namespace levelmill
