#include "base/json_writer.h"

#include <fmt/format.h>
#include <simdjson.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "base/text.h"

namespace levelmill {
namespace {

struct Decimal {
  uint64_t bits = 0;
  uint8_t size = 0;
  std::array<char, 31> digits{};
};

// By Grisu2, whose digits packs hold in their models: the shortest ones would differ for a few numbers.
Decimal decimal_of(double number) {
  Decimal decimal{std::bit_cast<uint64_t>(number)};
  char* first = decimal.digits.data();
  char* last = simdjson::internal::to_chars(first, first + decimal.digits.size(), number);
  if (std::string_view(first, last).find_first_of(".e") == std::string_view::npos)
    last = std::copy_n(".0", 2, last);
  decimal.size = static_cast<uint8_t>(last - first);
  return decimal;
}

}  // namespace

void JsonWriter::grow(size_t bytes) {
  constexpr size_t kLeastBytes = 256;
  const size_t used = size();
  const size_t capacity = std::max({kLeastBytes, 2 * used, used + bytes});
  auto larger = std::make_unique_for_overwrite<char[]>(capacity);
  end_ = std::copy_n(buffer_.get(), used, larger.get());
  buffer_ = std::move(larger);
  limit_ = buffer_.get() + capacity;
}

void JsonWriter::text(std::string_view text) {
  static constexpr auto kNeedsCare = [] {
    std::array<bool, 256> table{};
    for (size_t byte = 0; byte < table.size(); ++byte)
      table[byte] = byte < ' ' || byte > 0x7F || byte == '"' || byte == '\\';
    return table;
  }();
  const size_t before = size();
  char* next = blank_text(text.size());
  bool needs_care = false;
  for (const char byte : text) {
    needs_care |= kNeedsCare[static_cast<uint8_t>(byte)];
    *next++ = byte;
  }
  if (!needs_care) return;
  end_ = buffer_.get() + before;
  escaped_text(text);
}

void JsonWriter::escaped_text(std::string_view text) {
  constexpr std::string_view kNamed = "\"\\\b\t\n\f\r";
  constexpr std::string_view kNames = "\"\\btnfr";
  std::string escaped;
  for (const char byte : valid_utf8(text)) {
    if (const size_t named = kNamed.find(byte); named != std::string_view::npos) {
      escaped += {'\\', kNames[named]};
    } else if (static_cast<uint8_t>(byte) < ' ') {
      escaped += fmt::format("\\u{:04x}", static_cast<int>(byte));
    } else {
      escaped += byte;
    }
  }
  plain_text(escaped);
}

void JsonWriter::number(double number) {
  if (!std::isfinite(number)) return json("null");
  // Features take few values, so most digits have been worked out before.
  constexpr int kSlotBits = 10;
  thread_local std::vector<Decimal> recent(size_t{1} << kSlotBits);
  const auto bits = std::bit_cast<uint64_t>(number);
  Decimal& decimal = recent[bits * 0x9E3779B97F4A7C15 >> (64 - kSlotBits)];
  if (decimal.bits != bits || decimal.size == 0) decimal = decimal_of(number);
  char* at = room(decimal.digits.size() + 1);
  std::memcpy(at, decimal.digits.data(), decimal.digits.size());
  at[decimal.size] = ',';
  end_ = at + decimal.size + 1;
}

void JsonWriter::value(const Value& value) {
  if (const auto* words = value.as<std::string>()) return text(*words);
  if (const auto* whole = value.as<int64_t>()) return integer(*whole);
  if (const auto* real = value.as<double>()) return number(*real);
  if (const auto* truth = value.as<bool>()) return boolean(*truth);
  if (const auto* list = value.as<Value::List>()) {
    begin_list();
    for (const Value& item : *list) this->value(item);
    return end_list();
  }
  if (value.is_null()) return json("null");
  begin_table();
  entries(value);
  end_table();
}

void JsonWriter::entries(const Value& table) {
  if (table.is_null()) return;
  for (const auto& [name, item] : *table.as<Value::Table>()) {
    if (table.find(name) == &item) key(name).value(item);
  }
}

std::string to_json(const Value& value) {
  JsonWriter writer;
  writer.value(value);
  return std::string(writer.written());
}

}  // namespace levelmill
