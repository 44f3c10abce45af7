#include "games/lights/solver/word_solver.h"

#include <algorithm>
#include <bit>
#include <cassert>
#include <numeric>

#include "games/lights/solver/system.h"

namespace levelmill::lights {

std::vector<uint64_t> quiet_words(const System& system, size_t width) {
  std::vector<uint64_t> words(system.nullity() * width);
  uint64_t* word = words.data();
  for (const Part& part : system.parts()) {
    for (const QuietPattern& pattern : part.quiet().patterns) {
      for (size_t at = pattern.first; at <= pattern.last; ++at) {
        const Cell cell = part.presses()[at];
        word[cell / 64] |= uint64_t{pattern.presses[at]} << cell % 64;
      }
      word += width;
    }
  }
  return words;
}

QuietCode::QuietCode(const System& system, std::span<const Cell> order) : width_((order.size() + 63) / 64) {
  const std::vector<uint64_t> by_cell = quiet_words(system, width_);
  std::vector<uint64_t> basis(by_cell.size());
  for (size_t start = 0; start < basis.size(); start += width_) {
    for (size_t at = 0; at < order.size(); ++at)
      basis[start + at / 64] |= (by_cell[start + order[at] / 64] >> order[at] % 64 & 1) << at % 64;
  }
  const size_t count = size_t{1} << system.nullity();
  std::vector<uint64_t> all(count * width_);
  std::vector<uint16_t> weight(count);
  for (size_t index = 1; index < count; ++index) {
    for (size_t w = 0; w < width_; ++w) {
      all[index * width_ + w] =
          all[(index & (index - 1)) * width_ + w] ^ basis[std::countr_zero(index) * width_ + w];
      weight[index] += std::popcount(all[index * width_ + w]);
    }
  }
  std::vector<uint32_t> rising(count - 1);
  std::iota(rising.begin(), rising.end(), 1);
  std::ranges::sort(rising, {}, [&](uint32_t index) { return std::pair{weight[index], index}; });
  for (const size_t index : rising) {
    words_.insert(words_.end(), &all[index * width_], &all[index * width_] + width_);
    weights_.push_back(weight[index]);
  }
}

uint64_t word_of(std::span<const uint8_t> digits) {
  uint64_t word = 0;
  for (size_t cell = 0; cell < std::min<size_t>(digits.size(), 64); ++cell)
    word |= uint64_t{digits[cell]} << cell;
  return word;
}

// Elimination uses only as many presses as the rank. That leaves one bit of the word for each cell whose
// column it cannot clear, and there the map puts what is left in that column.
std::optional<kernels::WordTables> word_tables(const Setting& setting) {
  const size_t cells = setting.target().size();
  const System& system = setting.system();
  if (cells > 64 || setting.frame().rules().states != 2 || setting.has_free_cells() ||
      system.nullity() > kernels::kMostWordNullity) {
    return std::nullopt;
  }
  std::vector<uint64_t> columns(cells);
  std::vector<uint64_t> uncleared(cells);
  for (const Cell cell : system.stuck_cells()) uncleared[cell] = uint64_t{1} << cell;
  for (const Part& part : system.parts()) {
    const size_t bound = part.cells().size();
    for (size_t lit = 0; lit < bound; ++lit) {
      Digits row = part.echelon().blank_row();
      row[lit] = 1;
      const Cell cell = part.cells()[lit];
      for (size_t column = 0; (column = part.echelon().reduce(row, column, bound)) < bound; ++column) {
        uncleared[cell] |= uint64_t{1} << part.cells()[column];
      }
      for (size_t at = 0; at < part.presses().size(); ++at)
        columns[cell] |= uint64_t{row[bound + at]} << part.presses()[at];
    }
  }
  uint64_t used = 0;
  uint64_t checked = 0;
  for (size_t cell = 0; cell < cells; ++cell) {
    used |= columns[cell];
    checked |= uncleared[cell];
  }
  assert(std::popcount(used) + std::popcount(checked) <= static_cast<int>(cells));
  uint64_t checks = 0;
  for (; checked != 0; checked &= checked - 1) {
    const uint64_t spare = uint64_t{1} << std::countr_one(used | checks);
    checks |= spare;
    for (size_t cell = 0; cell < cells; ++cell)
      columns[cell] |= (uncleared[cell] >> std::countr_zero(checked) & 1) * spare;
  }
  return kernels::WordTables(columns, checks, quiet_words(system, 1));
}

WordSpan::WordSpan(std::span<const Digits> basis) : tables_((basis.size() + 7) / 8) {
  for (size_t i = 0; i < basis.size(); ++i) {
    const uint64_t word = word_of(basis[i]);
    for (size_t index = 0; index < 256; ++index) tables_[i / 8][index] ^= (index >> i % 8 & 1) * word;
  }
}

}  // namespace levelmill::lights
