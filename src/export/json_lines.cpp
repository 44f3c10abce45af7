// JSON Lines that game engines can read.
#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "export/format.h"
#include "export/row_lines.h"
#include "levels/record_json.h"

namespace levelmill {
namespace {

// Up to here, a double holds every whole number and tells it from the next.
constexpr int64_t kLargestSafe = (int64_t{1} << 53) - 1;

// A copy with `change` applied to each item of a list or a table.
Value with_items(const Value& value, Value (*change)(const Value&)) {
  if (const auto* list = value.as<Value::List>()) {
    Value::List items(list->size());
    std::ranges::transform(*list, items.begin(), change);
    return items;
  }
  const auto* table = value.as<Value::Table>();
  if (table == nullptr) return value;
  Value::Table entries;
  for (const auto& [key, item] : *table) entries.emplace_back(key, change(item));
  return entries;
}

Value with_safe_numbers(const Value& value) {
  const auto* integer = value.as<int64_t>();
  const auto* number = value.as<double>();
  const bool too_large = (integer != nullptr && !Range{-kLargestSafe, kLargestSafe}.contains(*integer)) ||
                         (number != nullptr && std::isfinite(*number) && std::abs(*number) > kLargestSafe);
  return too_large ? Value(to_json(value)) : with_items(value, with_safe_numbers);
}

bool holds_list(const Value& value) {
  const auto* table = value.as<Value::Table>();
  return value.as<Value::List>() != nullptr ||
         (table != nullptr && std::ranges::any_of(*table, holds_list, &Value::Table::value_type::second));
}

bool is_cell(const Value& value) {
  const auto* pair = value.as<Value::List>();
  return pair != nullptr && pair->size() == 2 && (*pair)[0].as<int64_t>() != nullptr &&
         (*pair)[1].as<int64_t>() != nullptr;
}

// Cells run together as row, column, row, column. Any other list with a list inside becomes JSON text.
Value flattened(const Value& value) {
  const auto* list = value.as<Value::List>();
  if (list == nullptr || std::ranges::none_of(*list, holds_list)) return with_items(value, flattened);
  if (!std::ranges::all_of(*list, is_cell)) return to_json(value);
  Value::List numbers;
  for (const Value& cell : *list) std::ranges::copy(*cell.as<Value::List>(), std::back_inserter(numbers));
  return numbers;
}

void write_line(Record& record, const ExportRequest& request, JsonWriter& out) {
  // Only labels are free to hold any number.
  if (!record.labels.is_null()) {
    for (auto& [key, label] : record.labels.become<Value::Table>()) {
      if (label.as<std::string>() == nullptr) label = with_safe_numbers(label);
    }
  }
  if (request.flat) {
    Value keys = print_record(record, request.answers);
    // As text throughout, since only some rules nest lists and a key should keep one type.
    const std::string_view rules_key = record.game->rules_key;
    if (const Value* rules = keys.find(rules_key)) keys.set(rules_key, to_json(*rules));
    out.value(flattened(keys));
  } else {
    out.begin_table();
    write_record(record, request.answers, out);
    out.end_table();
  }
  out.end_line();
}

}  // namespace

void export_json_lines(const ExportRequest& request, const Write& write) {
  for_each_batch(open_levels(request), [&](const Batch& batch) -> std::function<void()> {
    const auto out = std::make_shared<JsonWriter>();
    RowLines like_rows(batch);
    for (size_t i = 0; i < batch.size; ++i) {
      if (like_rows.write(i, *out)) continue;
      const size_t start = out->written().size();
      Record record = batch.record(i);
      write_line(record, request, *out);
      if (!request.flat) like_rows.learn(i, record, out->written().substr(start));
      if (i == 0) out->reserve(out->written().size() * batch.size * 5 / 4);
    }
    if (is_plain_ascii(out->written())) return [&write, out] { write(out->written()); };
    return [&write, text = printable_json(std::string(out->written()))] { write(text); };
  });
}

}  // namespace levelmill
