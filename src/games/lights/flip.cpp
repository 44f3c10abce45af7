#include "games/lights/flip.h"

#include <fmt/core.h>

#include "games/lights/lights.h"

namespace levelmill::lights {
namespace {

// Bits as hex digits, the high bit first.
class HexBits {
 public:
  explicit HexBits(size_t bits) : digits_((bits + 3) / 4, 0) {}
  void set(size_t bit) { digits_[bit / 4] |= static_cast<char>(8 >> (bit % 4)); }
  std::string text() && {
    for (char& digit : digits_) digit = "0123456789abcdef"[static_cast<unsigned char>(digit)];
    return std::move(digits_);
  }

 private:
  std::string digits_;
};

}  // namespace

std::string_view flip_obstacle(const Level& level) {
  const Rules rules = puzzle_of(level)->rules;
  const Board& board = rules.board;
  if (board.grid() != Grid::square) return "its cells are not square";
  if (board.size() != board.rows() * board.columns()) return "its board has holes";
  if (rules.states != 2) return "its cells have more than two states";
  if (rules.goal != Goal::off) return "its goal is not \"off\"";
  return "";
}

std::string flip_game_id(const Level& level) {
  const Puzzle puzzle = *puzzle_of(level);
  const size_t cells = puzzle.cells.size();
  HexBits matrix(cells * cells);
  HexBits grid(cells);
  for (size_t cell = 0; cell < cells; ++cell) {
    for (const Cell changed : puzzle.rules.changed_by(static_cast<int>(cell)))
      matrix.set(cell * cells + changed);
    if (puzzle.cells[cell] != 0) grid.set(cell);
  }
  const Board& board = puzzle.rules.board;
  return fmt::format("{}x{}:{},{}\n", board.columns(), board.rows(), std::move(matrix).text(),
                     std::move(grid).text());
}

}  // namespace levelmill::lights
