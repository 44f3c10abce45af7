#include "games/chain/referee.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "base/text.h"

namespace levelmill::chain {
namespace {

std::string place_of(const Piece& piece) { return fmt::format("[{}, {}]", piece.row, piece.column); }

bool strictly_between(int value, int a, int b) { return std::min(a, b) < value && value < std::max(a, b); }

// Why `to` may not follow `from`, as the end of a sentence about `to`.
std::string move_fault(const Piece& from, const Piece& to, const std::vector<Piece>& remaining, bool jump) {
  if (from.row != to.row && from.column != to.column) {
    return fmt::format("which is not in the row or column of {}", place_of(from));
  }
  if (from.value[kShape] != to.value[kShape] && from.value[kColour] != to.value[kColour]) {
    return fmt::format("which has neither the shape nor the colour of {}", place_of(from));
  }
  if (jump) return {};
  for (const Piece& other : remaining) {
    const bool in_the_way = (other.row == to.row && strictly_between(other.column, from.column, to.column)) ||
                            (other.column == to.column && strictly_between(other.row, from.row, to.row));
    if (in_the_way) return fmt::format("jumping over {}", place_of(other));
  }
  return {};
}

// Whether the move from `via` to `to` goes opposite to that from `from` to `via`. Each is along a line.
bool turns_back(const Piece& from, const Piece& via, const Piece& to) {
  return (via.row - from.row) * (to.row - via.row) + (via.column - from.column) * (to.column - via.column) <
         0;
}

}  // namespace

std::string find_fault(const Layout& layout, const Solution& cells) {
  std::vector<Piece> remaining(layout.pieces().begin(), layout.pieces().end());
  std::optional<Piece> held;
  std::optional<Piece> held_before;
  for (size_t step = 0; step < cells.size(); ++step) {
    const int row = cells[step] / layout.columns;
    const int column = cells[step] % layout.columns;
    const auto is_here = [&](const Piece& piece) { return piece.row == row && piece.column == column; };
    const auto taken = std::ranges::find_if(remaining, is_here);
    std::string fault;
    if (taken == remaining.end()) {
      fault = std::ranges::any_of(layout.pieces(), is_here) ? "which is already gone" : "which is empty";
    } else if (held) {
      fault = move_fault(*held, *taken, remaining, layout.jump);
      if (fault.empty() && !layout.reverse && held_before && turns_back(*held_before, *held, *taken)) {
        fault = fmt::format("reversing the move from {} to {}", place_of(*held_before), place_of(*held));
      }
    } else if (layout.start != kNoPiece && !is_here(layout.piece[layout.start])) {
      fault = fmt::format("but the start is {}", place_of(layout.piece[layout.start]));
    }
    if (!fault.empty()) return fmt::format("step {} takes [{}, {}], {}", step + 1, row, column, fault);
    held_before = held;
    held = *taken;
    remaining.erase(taken);
  }
  return remaining.empty() ? ""
                           : fmt::format("it leaves {} on the board", counted(remaining.size(), "piece"));
}

}  // namespace levelmill::chain
