// A level's states as packed words, and the moves between them, for any rules and size.
#pragma once

#include "games/lights/ordered/arena.h"

namespace levelmill::lights::ordered {

// A state holds each cell in 1, 2 or 4 bits, from the lowest bit of its first word. With `monsters_move`,
// further words hold one bit a cell for the monsters. For one thread.
class StateSpace {
 public:
  using State = std::vector<uint64_t>;

  explicit StateSpace(const Position& position);

  const State& start() const { return start_; }
  // About how many steps of work a press takes.
  uint64_t press_work() const { return press_work_; }

  // For a cell that is not locked.
  bool may_press(const State& state, Cell cell) const {
    return !arena_.order().lit_only || digit(state, cell) != 0;
  }
  void press(State& state, Cell cell);
  // How many cells are short of the goal, or how many sides of monsters are open: 0 where it is solved.
  int wrong_cells(const State& state) const;

 private:
  struct Goal {
    State states;
    State bound;  // all the bits of each bound cell
  };

  unsigned digit(const State& state, size_t cell) const {
    return state[cell * width_ / 64] >> cell * width_ % 64 & ((1U << width_) - 1);
  }
  void toggle_bits(State& state, size_t cell, uint64_t bits) const {
    state[cell * width_ / 64] ^= bits << cell * width_ % 64;
  }
  bool has_monster(const State& state, size_t cell) const {
    return (state[cell_words_ + cell / 64] >> cell % 64 & 1) != 0;
  }
  void toggle_monster(State& state, size_t cell) const {
    state[cell_words_ + cell / 64] ^= uint64_t{1} << cell % 64;
  }
  bool is_open(const State& state, size_t cell) const {
    return digit(state, cell) == 0 && !has_monster(state, cell);
  }
  template <class Visit>
  void for_each_monster(const State& state, Visit visit) const;
  void step_monsters(State& state, Cell press);

  const Arena& arena_;
  const CellLists& footprints_;
  unsigned states_;
  unsigned width_;
  size_t cell_words_;
  uint64_t press_work_;
  State start_;
  std::vector<Goal> goals_;
  std::vector<std::pair<Cell, Cell>> steps_;  // from and to
  Digits takers_;                             // by cell: 0 between presses
};

}  // namespace levelmill::lights::ordered
