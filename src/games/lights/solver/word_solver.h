// A setting's system as tables for the batch kernels, where it has two states and no free cell.
#pragma once

#include <optional>
#include <vector>

#include "games/lights/frame.h"
#include "kernels/lights/lighten.h"
#include "kernels/lights/words.h"

namespace levelmill::lights {

// Each pattern of the quiet basis as `width` words, one bit a cell.
std::vector<uint64_t> quiet_words(const System& system, size_t width);

// Every quiet pattern but the empty one, by rising weight.
class QuietCode {
 public:
  QuietCode() = default;
  // Bit i of each pattern is the cell `order[i]`.
  QuietCode(const System& system, std::span<const Cell> order);

  kernels::SortedCode view() const { return {width_, words_, weights_}; }

 private:
  size_t width_ = 1;
  std::vector<uint64_t> words_;
  std::vector<uint16_t> weights_;
};

// One bit a cell, for the first 64 cells.
uint64_t word_of(std::span<const uint8_t> digits);

// Tables that solve a word of wrong cells. None past 64 cells or the kernel's nullity.
std::optional<kernels::WordTables> word_tables(const Setting& setting);

// The XOR of the words that an index's bits pick.
class WordSpan {
 public:
  explicit WordSpan(std::span<const Digits> basis);

  uint64_t operator()(uint64_t index) const {
    uint64_t word = 0;
    for (const Table& table : tables_) {
      word ^= table[index % table.size()];
      index /= table.size();
    }
    return word;
  }

 private:
  using Table = std::array<uint64_t, 256>;
  std::vector<Table> tables_;
};

}  // namespace levelmill::lights
