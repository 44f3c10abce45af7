#include "base/rows.h"

#include <cassert>

namespace levelmill {

Column Column::unsigned_of(std::string name, size_t bits) {
  if (bits <= 8) return {std::move(name), ColumnType::u8};
  if (bits <= 16) return {std::move(name), ColumnType::u16};
  if (bits <= 32) return {std::move(name), ColumnType::u32};
  return {std::move(name), ColumnType::u64, bits <= 64 ? 0 : static_cast<uint32_t>((bits + 63) / 64)};
}

Column Column::bytes_of(std::string name, size_t bytes) {
  return {std::move(name), ColumnType::u8, static_cast<uint32_t>(std::max<size_t>(bytes, 1))};
}

size_t Column::element_bytes() const {
  static constexpr size_t kBytes[] = {1, 2, 4, 8, 4, 1};
  return kBytes[static_cast<size_t>(type)];
}

size_t row_bytes(const Schema& schema) {
  size_t total = 0;
  for (const Column& column : schema) total += column.row_bytes();
  return total;
}

void widen(Schema& schema, const Schema& other) {
  for (const Column& column : other) {
    const auto found = std::ranges::find(schema, column.name, &Column::name);
    if (found == schema.end()) {
      schema.push_back(column);
    } else if (found->row_bytes() < column.row_bytes()) {
      *found = column;
    }
  }
}

Rows::Rows(Schema schema) : schema_(std::move(schema)), data_(schema_.size()) {}

void Rows::resize(size_t rows) {
  for (size_t c = 0; c < schema_.size(); ++c) data_[c].resize(rows * schema_[c].row_bytes());
  size_ = rows;
}

void Rows::reserve(size_t rows) {
  for (size_t c = 0; c < schema_.size(); ++c) data_[c].reserve(rows * schema_[c].row_bytes());
}

size_t Rows::add_row() {
  resize(size_ + 1);
  return size_ - 1;
}

size_t Rows::find(std::string_view name) const {
  const auto is_it = [name](const Column& column) {
    // The first letter spares most calls to memcmp.
    return column.name.size() == name.size() && (name.empty() || column.name[0] == name[0]) &&
           column.name == name;
  };
  return std::ranges::find_if(schema_, is_it) - schema_.begin();
}

ColumnSpan<uint8_t> Rows::column(std::string_view name) {
  const size_t c = find(name);
  if (c == schema_.size()) return {};
  return {data_[c].data(), schema_[c].row_bytes()};
}

ColumnSpan<const uint8_t> Rows::column(std::string_view name) const {
  const size_t c = find(name);
  if (c == schema_.size()) return {};
  return {data_[c].data(), schema_[c].row_bytes()};
}

void Rows::append(const Rows& source, size_t first, size_t count) {
  for (size_t c = 0; c < schema_.size(); ++c) {
    const ColumnSpan<const uint8_t> from = source.column(schema_[c].name);
    const size_t stride = schema_[c].row_bytes();
    assert(from.stride <= stride);
    if (from.stride == stride) {
      data_[c].insert(data_[c].end(), from.data + first * stride, from.data + (first + count) * stride);
      continue;
    }
    data_[c].resize((size_ + count) * stride);
    for (size_t i = 0; i < count; ++i) std::ranges::copy(from[first + i], &data_[c][(size_ + i) * stride]);
  }
  size_ += count;
}

void Rows::keep(std::span<const uint32_t> rows) {
  if (rows.size() == size_) return;
  // Kept rows mostly come in long runs, which move as one.
  for (size_t to = 0; to < rows.size();) {
    size_t run = 1;
    while (to + run < rows.size() && rows[to + run] == rows[to] + run) ++run;
    for (size_t c = 0; c < schema_.size() && rows[to] != to; ++c) {
      const size_t stride = schema_[c].row_bytes();
      std::memmove(&data_[c][to * stride], &data_[c][rows[to] * stride], run * stride);
    }
    to += run;
  }
  resize(rows.size());
}

}  // namespace levelmill
