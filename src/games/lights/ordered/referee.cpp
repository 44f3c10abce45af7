#include "games/lights/ordered/referee.h"

#include <fmt/format.h>

#include <algorithm>

#include "games/lights/referee.h"

namespace levelmill::lights::ordered {
namespace {

constexpr int kNeighbourDistance = 4;

// Between two centres, squared, in halves of the distance between neighbours. Hex rows are centred on each
// other, and lie sqrt(3) halves apart.
int squared_distance(const Board& board, Place a, Place b) {
  const int rows = a.row - b.row;
  int halves = 2 * (a.column - b.column);
  if (board.grid() == Grid::square) return 4 * rows * rows + halves * halves;
  halves -= board.row_length(a.row) - board.row_length(b.row);
  return 3 * rows * rows + halves * halves;
}

std::vector<Cell> neighbours_of(const Board& board, Cell cell) {
  const Place from = board.place(cell);
  std::vector<Cell> neighbours;
  for (int row = std::max(from.row - 1, 0); row <= std::min(from.row + 1, board.rows() - 1); ++row) {
    const int middle = from.column + (board.row_length(row) - board.row_length(from.row)) / 2;
    for (int column = middle - 1; column <= middle + 1; ++column) {
      const Cell other = board.at(Place{row, column});
      if (other != kNoCell && squared_distance(board, from, {row, column}) == kNeighbourDistance)
        neighbours.push_back(other);
    }
  }
  return neighbours;
}

}  // namespace

std::string_view Referee::obstacle(const Play& play, Cell cell) const {
  if (std::ranges::count(rules_.locked, cell) > 0) return "is locked";
  return order_.lit_only && play.cells[cell] == 0 ? "is not lit" : "";
}

const std::vector<Cell>& Referee::choices(const Play& play, Cell monster) {
  if (neighbours_[monster].empty()) neighbours_[monster] = neighbours_of(rules_.board, monster);
  choices_.clear();
  for (const Cell cell : neighbours_[monster]) {
    if (play.cells[cell] == 0 && std::ranges::count(play.monsters, cell) == 0) choices_.push_back(cell);
  }
  return choices_;
}

Cell Referee::wish(const Play& play, Cell monster, Cell pressed) {
  const Board& board = rules_.board;
  Cell wished = monster;
  int farthest = -1;
  for (const Cell choice : choices(play, monster)) {
    const int distance = squared_distance(board, board.place(choice), board.place(pressed));
    if (distance >= farthest) wished = distance == farthest ? monster : choice;
    farthest = std::max(farthest, distance);
  }
  return wished;
}

void Referee::press(Play& play, Cell cell) {
  if (changed_[cell].empty()) changed_[cell] = referee::changed_by(rules_, cell);
  for (const Cell changed : changed_[cell]) play.cells[changed] = (play.cells[changed] + 1) % rules_.states;
  if (!order_.monsters_move) return;
  wishes_.clear();
  for (const Cell monster : play.monsters) wishes_.push_back(wish(play, monster, cell));
  for (size_t i = 0; i < wishes_.size(); ++i) {
    if (std::ranges::count(wishes_, wishes_[i]) == 1) play.monsters[i] = wishes_[i];
  }
  std::ranges::sort(play.monsters);
}

bool Referee::is_solved(const Play& play) {
  if (!order_.monsters_move) return referee::cells_short(rules_, play.monsters, play.cells) == 0;
  return std::ranges::all_of(play.monsters, [&](Cell monster) { return choices(play, monster).empty(); });
}

Replay Referee::replay(Play play, const Solution& presses) {
  const auto score = static_cast<int64_t>(presses.size());
  for (size_t i = 0; i < presses.size(); ++i) {
    if (presses[i] >= play.cells.size()) return {"it presses a cell that the board does not have", score};
    if (const std::string_view why = obstacle(play, presses[i]); !why.empty()) {
      const Place place = rules_.board.place(presses[i]);
      return {fmt::format("its press {} is of [{}, {}], which {}", i + 1, place.row, place.column, why),
              score};
    }
    press(play, presses[i]);
  }
  return {referee::replay(rules_, play.monsters, play.cells, {}).fault, score};
}

}  // namespace levelmill::lights::ordered
