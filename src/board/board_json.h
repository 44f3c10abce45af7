// Boards and cells straight to JSON.
#pragma once

#include "base/json_writer.h"
#include "board/board.h"

namespace levelmill {

// As print_cells() gives them.
inline void write_cells(const Board& board, std::span<const Cell> cells, JsonWriter& out) {
  out.begin_list();
  for (const Cell cell : cells) {
    const Place place = board.place(cell);
    out.pair(place.row, place.column);
  }
  out.end_list();
}

// A picture of one digit, from 0 to 9, for each cell.
inline void write_digits(const Board& board, std::span<const uint8_t> digits, JsonWriter& out) {
  out.begin_list();
  const int cells = board.size();
  for (int row = 0, cell = 0; row < board.rows(); ++row) {
    const int length = board.row_length(row);
    if (cell + length <= cells && board.place(cell + length - 1) == Place{row, length - 1}) {  // no hole
      out.digits(digits.subspan(cell, length));
      cell += length;
      continue;
    }
    char* symbols = out.blank_text(length);
    std::memset(symbols, kHole, length);
    for (; cell < cells && board.place(cell).row == row; ++cell)
      symbols[board.place(cell).column] = static_cast<char>('0' + digits[cell]);
  }
  out.end_list();
}

}  // namespace levelmill
