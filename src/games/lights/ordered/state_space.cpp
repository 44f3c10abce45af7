#include "games/lights/ordered/state_space.h"

#include <bit>
#include <climits>
#include <utility>

namespace levelmill::lights::ordered {

StateSpace::StateSpace(const Position& position)
    : arena_(position.arena),
      footprints_(arena_.frame().footprints()),
      states_(arena_.rules().states),
      width_(std::bit_ceil(static_cast<unsigned>(arena_.rules().bits_per_cell()))),
      cell_words_((position.cells.size() * width_ + 63) / 64),
      press_work_(20 + 4 * cell_words_ + 2 * footprints_.cells.size() / position.cells.size()),
      start_(cell_words_) {
  const size_t cells = position.cells.size();
  for (size_t cell = 0; cell < cells; ++cell) toggle_bits(start_, cell, position.cells[cell]);
  if (arena_.order().monsters_move) {
    start_.resize(2 * cell_words_);
    for (const Cell monster : position.setting.monsters()) toggle_monster(start_, monster);
    takers_.resize(cells);
    press_work_ += 30 * position.setting.monsters().size();
    return;
  }
  for (const Digits& picture : position.goals()) {
    Goal& goal = goals_.emplace_back(Goal{State(cell_words_), State(cell_words_)});
    for (size_t cell = 0; cell < cells; ++cell) {
      if (picture[cell] == kAnyState) continue;
      toggle_bits(goal.states, cell, picture[cell]);
      toggle_bits(goal.bound, cell, (1U << width_) - 1);
    }
  }
}

template <class Visit>
void StateSpace::for_each_monster(const State& state, Visit visit) const {
  for (size_t word = 0; word < cell_words_; ++word) {
    for (uint64_t rest = state[cell_words_ + word]; rest != 0; rest &= rest - 1)
      visit(static_cast<Cell>(64 * word + std::countr_zero(rest)));
  }
}

void StateSpace::press(State& state, Cell cell) {
  for (const Cell changed : footprints_[cell]) {
    const unsigned old = digit(state, changed);
    toggle_bits(state, changed, old ^ (old + 1 == states_ ? 0 : old + 1));
  }
  if (arena_.order().monsters_move) step_monsters(state, cell);
}

void StateSpace::step_monsters(State& state, Cell press) {
  const Exits& exits = arena_.exits();
  steps_.clear();
  for_each_monster(state, [&](Cell monster) {
    const Exits::Sides open = exits.sides_where(monster, [&](Cell side) { return is_open(state, side); });
    const Cell to = exits.choice(monster, exits.sector(monster, press), open);
    steps_.emplace_back(monster, to);
    ++takers_[to];
  });
  for (const auto& [from, to] : steps_) {
    if (std::exchange(takers_[to], 0) != 1) continue;
    toggle_monster(state, from);
    toggle_monster(state, to);
  }
}

int StateSpace::wrong_cells(const State& state) const {
  if (arena_.order().monsters_move) {
    const Exits& exits = arena_.exits();
    int open = 0;
    for_each_monster(state, [&](Cell monster) {
      for (const Cell side : exits.sides(monster)) open += is_open(state, side);
    });
    return open;
  }
  const uint64_t lowest_bits = UINT64_MAX / ((1U << width_) - 1);
  int fewest = INT_MAX;
  for (const Goal& goal : goals_) {
    int wrong = 0;
    for (size_t word = 0; word < cell_words_; ++word) {
      uint64_t differing = (state[word] ^ goal.states[word]) & goal.bound[word];
      for (unsigned shift = 1; shift < width_; shift *= 2) differing |= differing >> shift;
      wrong += std::popcount(differing & lowest_bits);
    }
    fewest = std::min(fewest, wrong);
  }
  return fewest;
}

}  // namespace levelmill::lights::ordered
