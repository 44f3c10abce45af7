// Many levels as dense arrays, laid out as NumPy does: the first index is the level.
#pragma once

#include <sys/mman.h>

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <numeric>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "base/count.h"

namespace levelmill {

// A board is a grid of codes, indexed as its picture is: [row, column], with `#` counted. Shorter rows of a
// hex board end in kNoCellCode too.
//
//          in `board`                                  in `solution`
//  lights  the state                                   how often the cell is pressed
//  cards   0 for a free cell, or 1 + the card's kind   the same, fixed cards included
//  chain   0 for empty, or 1 + 10 * shape + colour     the step that takes the piece, from 1; 0 for empty
inline constexpr int8_t kNoCellCode = -1;

// `count` grids of codes, one after another.
struct Grids {
  const int8_t* codes = nullptr;
  size_t count = 0;
  size_t rows = 0;
  size_t columns = 0;

  size_t places() const { return rows * columns; }
  std::span<const int8_t> operator[](size_t index) const { return {codes + index * places(), places()}; }
  Grids slice(size_t first, size_t size) const { return {codes + first * places(), size, rows, columns}; }
};

struct Array {
  std::string name;
  std::vector<size_t> shape;  // of one level's part; empty for one number
  std::variant<std::vector<int8_t>, std::vector<uint8_t>, std::vector<int16_t>, std::vector<uint16_t>,
               std::vector<int32_t>, std::vector<uint64_t>>
      values;
  int padding = 0;       // what stands for nothing, where it is joined to an array of a larger shape
  bool is_flag = false;  // its values are 0 and 1, for false and true
};

// For memory that is yet to be written. One thread fills an array, and small pages would keep the rest
// waiting.
inline void prefer_huge_pages(void* memory, size_t bytes) {
  constexpr size_t kHugePage = 2 << 20;
  if (std::align(kHugePage, kHugePage, memory, bytes) != nullptr)
    madvise(memory, bytes / kHugePage * kHugePage, MADV_HUGEPAGE);
}

struct Arrays {
  size_t count = 0;  // of levels
  std::vector<Array> arrays;
  // By level: the counts of UINT64_MAX or more. `solutions` holds UINT64_MAX for these and for no others.
  std::map<size_t, Count> large_counts;

  // Adds an array that is full of `padding`. Adding others does not move its values.
  template <class T>
  std::span<T> add(std::string_view name, std::vector<size_t> shape = {}, int padding = 0) {
    const size_t size = std::accumulate(shape.begin(), shape.end(), count, std::multiplies<>());
    std::vector<T> values;
    values.reserve(size);
    prefer_huge_pages(values.data(), size * sizeof(T));
    values.assign(size, static_cast<T>(padding));
    arrays.push_back({std::string(name), std::move(shape), std::move(values), padding});
    return std::get<std::vector<T>>(arrays.back().values);
  }
  std::span<uint8_t> add_flags(std::string_view name, std::vector<size_t> shape = {}) {
    const std::span<uint8_t> flags = add<uint8_t>(name, std::move(shape));
    arrays.back().is_flag = true;
    return flags;
  }

  // Empty where there is no such array.
  template <class T>
  std::span<const T> values(std::string_view name) const {
    for (const Array& array : arrays) {
      if (array.name == name) return std::get<std::vector<T>>(array.values);
    }
    return {};
  }
};

}  // namespace levelmill
