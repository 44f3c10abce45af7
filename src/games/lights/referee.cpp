#include "games/lights/referee.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "base/text.h"

namespace levelmill::lights::referee {
namespace {

bool has(std::span<const Cell> cells, int cell) { return std::ranges::find(cells, cell) != cells.end(); }

std::vector<Place> side_places(const Board& board, Place place) {
  const auto [row, column] = place;
  std::vector<Place> places;
  places.reserve(6);
  places.insert(places.end(), {{row, column - 1}, {row, column + 1}});
  for (const int other : {row - 1, row + 1}) {
    if (other < 0 || other >= board.rows()) {
      if (board.wraps_y()) places.push_back({other, column});
    } else if (board.grid() == Grid::hex) {
      // Rows are centred, so the other row starts an odd number of half cells further left.
      const int halves = board.row_length(other) - board.row_length(row);
      places.insert(places.end(), {{other, column + (halves - 1) / 2}, {other, column + (halves + 1) / 2}});
    } else if (board.grid() == Grid::square || ((row + column) % 2 == 0) == (other > row)) {
      places.push_back({other, column});
    }
  }
  return places;
}

bool is_near_step(Toggle toggle, int rows, int columns) {
  if (toggle == Toggle::corners) return std::abs(rows * columns) == 1;
  if (toggle == Toggle::knight) return std::abs(rows * columns) == 2;
  return std::abs(rows) <= 1 && std::abs(columns) <= 1;
}

std::vector<Place> toggled_places(const Rules& rules, Place place) {
  if (rules.toggle == Toggle::sides) return side_places(rules.board, place);
  std::vector<Place> places;
  if (rules.toggle == Toggle::lines) {
    for (int row = 0; row < rules.board.rows(); ++row) places.push_back({row, place.column});
    for (int column = 0; column < rules.board.columns(); ++column) places.push_back({place.row, column});
  } else if (rules.toggle == Toggle::offsets) {
    for (const Point offset : rules.offsets)
      places.push_back({place.row + offset.y, place.column + offset.x});
  } else {
    for (int rows = -2; rows <= 2; ++rows) {
      for (int columns = -2; columns <= 2; ++columns) {
        if (is_near_step(rules.toggle, rows, columns))
          places.push_back({place.row + rows, place.column + columns});
      }
    }
  }
  return places;
}

// Each once, and never `except`.
std::vector<Cell> cells_at(const Board& board, const std::vector<Place>& places, Cell except) {
  std::vector<Cell> cells;
  cells.reserve(places.size());
  std::vector<bool> reached(board.size());
  for (Place place : places) {
    if (board.wraps_y()) place.row = (place.row % board.rows() + board.rows()) % board.rows();
    if (board.wraps_x()) place.column = (place.column % board.columns() + board.columns()) % board.columns();
    const Cell cell = board.at(place);
    if (cell == kNoCell || cell == except || reached[cell]) continue;
    reached[cell] = true;
    cells.push_back(cell);
  }
  return cells;
}

void advance(const Rules& rules, std::span<const Cell> changed, std::span<uint8_t> cells) {
  if (rules.states == 2) {
    for (const Cell cell : changed) cells[cell] ^= 1;
    return;
  }
  const int last_state = rules.states - 1;
  for (const Cell cell : changed) cells[cell] = (cells[cell] + 1) * (cells[cell] != last_state ? 1 : 0);
}

}  // namespace

std::vector<Cell> changed_by(const Rules& rules, Cell cell) {
  for (const Wire& wire : rules.wiring) {
    if (wire.press == cell) return wire.changes;
  }
  std::vector<Cell> changed = cells_at(rules.board, toggled_places(rules, rules.board.place(cell)), cell);
  if (rules.centre) changed.push_back(cell);
  return changed;
}

Digits goal_states(const Rules& rules, std::span<const Cell> monsters) {
  const Board& board = rules.board;
  if (rules.goal == Goal::picture) return rules.picture;
  Digits goal(board.size(), rules.goal == Goal::trap ? kAnyState : 0);
  if (rules.goal == Goal::on) std::ranges::fill(goal, 1);
  if (rules.goal != Goal::trap && rules.goal != Goal::trap_exact) return goal;
  for (const Cell monster : monsters) {
    for (const Cell side : cells_at(board, side_places(board, board.place(monster)), monster)) {
      if (!has(monsters, side)) goal[side] = 1;
    }
  }
  return goal;
}

int cells_short(const Rules& rules, std::span<const Cell> monsters, const Digits& cells) {
  if (rules.goal == Goal::same) {
    ptrdiff_t most_alike = 0;
    for (int state = 0; state < rules.states; ++state)
      most_alike = std::max(most_alike, std::ranges::count(cells, state));
    return static_cast<int>(std::ssize(cells) - most_alike);
  }
  if (rules.goal == Goal::off) return static_cast<int>(std::ssize(cells) - std::ranges::count(cells, 0));
  const Digits goal = goal_states(rules, monsters);
  int wrong = 0;
  for (size_t cell = 0; cell < cells.size(); ++cell)
    wrong += goal[cell] != kAnyState && cells[cell] != goal[cell];
  return wrong;
}

void press(const Rules& rules, Cell cell, Digits& cells) { advance(rules, changed_by(rules, cell), cells); }

Changes::Changes(const Rules& rules) : changed_(rules.board.size()) {
  for (size_t cell = 0; cell < changed_.size(); ++cell)
    changed_[cell] = changed_by(rules, static_cast<Cell>(cell));
}

Replay replay(const Rules& rules, std::span<const Cell> monsters, Digits cells, const Solution& presses,
              const Changes* changes) {
  const auto score = static_cast<int64_t>(presses.size());
  std::vector<Cell> changed;
  for (size_t i = 0; i < presses.size(); ++i) {
    const Cell cell = presses[i];
    if (cell >= cells.size()) return {"it presses a cell that the board does not have", score};
    if (has(rules.locked, cell)) {
      const Place place = rules.board.place(cell);
      return {fmt::format("it presses [{}, {}], which is locked", place.row, place.column), score};
    }
    if (changes == nullptr && (i == 0 || cell != presses[i - 1])) changed = changed_by(rules, cell);
    advance(rules, changes != nullptr ? (*changes)[cell] : changed, cells);
  }
  const int wrong = cells_short(rules, monsters, cells);
  if (wrong == 0) return {"", score};
  if (rules.goal == Goal::off) return {fmt::format("it leaves {} on", counted(wrong, "light")), score};
  return {fmt::format("it leaves {} short of the goal", counted(wrong, "cell")), score};
}

}  // namespace levelmill::lights::referee
