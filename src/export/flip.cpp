// Game IDs for Flip, of Simon Tatham's puzzles: WIDTHxHEIGHT:matrix,grid.
// Row i of the matrix marks the cells that pressing cell i changes.
#include <fmt/core.h>

#include "base/error.h"
#include "base/text.h"
#include "export/format.h"
#include "games/lights/level.h"

namespace levelmill {
namespace {

// What the level has that Flip lacks, or nothing.
std::string_view obstacle(const lights::LightsLevel* level) {
  if (level == nullptr) return "it is not a Lights Out level";
  const lights::Rules& rules = level->puzzle().rules;
  const Board& board = rules.board;
  if (board.grid() != Grid::square) return "its cells are not square";
  if (board.size() != board.rows() * board.columns()) return "its board has holes";
  if (rules.states != 2) return "its cells have more than two states";
  if (rules.goal != lights::Goal::off) return "its goal is not \"off\"";
  return "";
}

lights::Puzzle flip_puzzle(const Record& record) {
  const auto* level = dynamic_cast<const lights::LightsLevel*>(record.level.get());
  if (const std::string_view why = obstacle(level); !why.empty()) {
    throw InputError(fmt::format(
        "{}: the flip format cannot hold this level: {}. It holds two-state Lights Out on a full rectangle, "
        "with the goal \"off\"; pick such a set with --set, or use another --format",
        printable(record.where, 300), why));
  }
  return level->puzzle();
}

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

std::string game_id(const Record& record) {
  const lights::Puzzle puzzle = flip_puzzle(record);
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

}  // namespace

void export_flip(const ExportRequest& request, const Write& write) {
  // A refusal comes before any output, so that a script never gets part of a pack.
  for_each_record(open_pack(request.pack, request.selection), flip_puzzle);
  stream_levels(request, game_id, write);
}

}  // namespace levelmill
