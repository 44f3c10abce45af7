// The rules of Lights Out written plainly, on the picture's rows and columns. It shares no code with the
// solver.
#pragma once

#include <span>

#include "games/game.h"
#include "games/lights/rules.h"

namespace levelmill::lights::referee {

// The cells that pressing `cell` changes, locked or not: each once.
std::vector<Cell> changed_by(const Rules& rules, Cell cell);
// The state that each cell must reach, or kAnyState. All 0 for Goal::same, which any other state meets too.
Digits goal_states(const Rules& rules, std::span<const Cell> monsters);

// How many cells would have to change to meet the goal.
int cells_short(const Rules& rules, std::span<const Cell> monsters, const Digits& cells);

// Presses one cell, locked or not.
void press(const Rules& rules, Cell cell, Digits& cells);

// changed_by() for every cell, to serve all the levels that have these rules.
class Changes {
 public:
  explicit Changes(const Rules& rules);
  std::span<const Cell> operator[](Cell cell) const { return changed_[cell]; }

 private:
  std::vector<std::vector<Cell>> changed_;
};

// `changes`, where given, are those of `rules`.
Replay replay(const Rules& rules, std::span<const Cell> monsters, Digits cells, const Solution& presses,
              const Changes* changes = nullptr);

}  // namespace levelmill::lights::referee
