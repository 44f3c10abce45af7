// Levels in bulk: named columns of fixed width, one row a level. What generators fill and packs store.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace levelmill {

enum class ColumnType : uint8_t { u8, u16, u32, u64, i32, text };

// Little-endian throughout, so a row keeps its meaning when zero bytes are added to its end.
struct Column {
  std::string name;
  ColumnType type = ColumnType::u8;
  // Elements a row (bytes, for text). 0 is one plain number: a 1-D dataset.
  uint32_t width = 0;

  // The narrowest unsigned column for numbers of `bits` bits; past 64, several words a row.
  static Column unsigned_of(std::string name, size_t bits);
  // `bytes` bytes a row, and at least one.
  static Column bytes_of(std::string name, size_t bytes);

  size_t element_bytes() const;
  size_t row_bytes() const { return element_bytes() * std::max(width, 1U); }
  bool operator==(const Column&) const = default;
};

using Schema = std::vector<Column>;

size_t row_bytes(const Schema& schema);
// Adds the columns of `other` that `schema` lacks, and widens those that are too narrow for it.
void widen(Schema& schema, const Schema& other);

// One column's bytes, row after row. Empty where there is no such column.
template <class Byte>
struct ColumnSpan {
  Byte* data = nullptr;
  size_t stride = 0;

  explicit operator bool() const { return stride != 0; }
  std::span<Byte> operator[](size_t row) const { return {data + row * stride, stride}; }

  // A row of at most 8 bytes as a number. An absent column reads as 0.
  uint64_t number(size_t row) const {
    if (stride == 1) return data[row];
    uint64_t value = 0;
    if (stride != 0) std::memcpy(&value, data + row * stride, std::min(stride, sizeof value));
    return value;
  }
  void set_number(size_t row, uint64_t value) const {
    if (stride == 1) {
      data[row] = static_cast<uint8_t>(value);
    } else {
      std::memcpy(data + row * stride, &value, std::min(stride, sizeof value));
    }
  }
};

class Rows {
 public:
  Rows() = default;
  explicit Rows(Schema schema);

  const Schema& schema() const { return schema_; }
  size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }

  // New rows are zero. Growing ends every ColumnSpan taken before.
  void resize(size_t rows);
  void reserve(size_t rows);
  // Adds one row of zeros and gives its index.
  size_t add_row();

  ColumnSpan<uint8_t> column(std::string_view name);
  ColumnSpan<const uint8_t> column(std::string_view name) const;
  std::span<uint8_t> bytes(size_t column_index) { return data_[column_index]; }
  std::span<const uint8_t> bytes(size_t column_index) const { return data_[column_index]; }

  // For working on a column in place. Whoever changes its size calls resize() next.
  std::vector<uint8_t>& buffer(size_t column_index) { return data_[column_index]; }

  // Appends rows of `source`, matching columns by name. Ours are no narrower; those that it lacks are zero.
  void append(const Rows& source, size_t first, size_t count);
  // Keeps only these rows, which are in rising order.
  void keep(std::span<const uint32_t> rows);

 private:
  size_t find(std::string_view name) const;

  Schema schema_;
  std::vector<std::vector<uint8_t>> data_;
  size_t size_ = 0;
};

// One row, by column name. A span may be wider than the level needs, and is empty for an absent column.
struct RowReader {
  const Rows& rows;
  size_t index;
  std::span<const uint8_t> operator[](std::string_view name) const { return rows.column(name)[index]; }
};

struct RowWriter {
  Rows& rows;
  size_t index;
  std::span<uint8_t> operator[](std::string_view name) const { return rows.column(name)[index]; }
};

}  // namespace levelmill
