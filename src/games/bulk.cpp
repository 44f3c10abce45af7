#include "games/bulk.h"

namespace levelmill {

std::vector<uint32_t> places_of(std::span<const int8_t> board) {
  std::vector<uint32_t> places;
  places.reserve(board.size());
  for (size_t place = 0; place < board.size(); ++place) {
    if (board[place] != kNoCellCode) places.push_back(static_cast<uint32_t>(place));
  }
  return places;
}

std::vector<uint32_t> places_of(const Board& board) {
  std::vector<uint32_t> places(board.size());
  for (int cell = 0; cell < board.size(); ++cell)
    places[cell] = board.place(cell).row * board.columns() + board.place(cell).column;
  return places;
}

void add_sequences(Arrays& arrays, std::span<const std::vector<uint32_t>> places, size_t columns) {
  size_t longest = 0;
  for (const std::vector<uint32_t>& steps : places) longest = std::max(longest, steps.size());
  const std::span<int16_t> sequences = arrays.add<int16_t>("sequence", {longest, 2}, -1);
  for (size_t level = 0; level < places.size(); ++level) {
    size_t at = 2 * longest * level;
    for (const uint32_t place : places[level]) {
      sequences[at++] = static_cast<int16_t>(place / columns);
      sequences[at++] = static_cast<int16_t>(place % columns);
    }
  }
}

}  // namespace levelmill
