// Drawing scrambles: how long they are, and which moves they make.
#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "games/generator.h"
#include "games/lights/frame.h"

namespace levelmill::lights {

// The pars of `pars` that an aim asks for; all of them where it asks for none.
inline Range pars_of(const Aim& aim, Range pars) {
  return aim.score.within(pars).empty() ? pars : aim.score.within(pars);
}

// A scramble length for an aim. Par never passes it, and often equals it. With `favour_short`, or an aim at
// some difficulty, half the draws give each doubling the same chance, since a large board's easy levels are
// all short.
int draw_length(const Aim& aim, Range pars, bool favour_short, Random& random);

// Where a scramble starts: one of the boards that meet the goal.
inline Digits draw_solved_cells(const Setting& setting, Random& random) {
  const int shifts = setting.frame().rules().goal_shifts();
  return setting.solved_cells(shifts == 1 ? 0 : random.between(0, shifts - 1));
}

// The moves of a scramble, each in it up to `copies` times.
class MoveSampler {
 public:
  MoveSampler() = default;
  MoveSampler(CellLists moves, int copies);

  bool empty() const { return pool_.empty(); }

  // Calls press(cell) for the cells of random moves: `length` of them, or as near as the moves' sizes allow.
  // It is a Fisher-Yates shuffle cut short, so moves of one size are all equally likely.
  template <class Press>
  void draw(int length, Random& random, Press press) {
    int left = length;
    for (size_t drawn = 0; drawn < pool_.size() && left >= smallest_; ++drawn) {
      std::swap(pool_[drawn], pool_[drawn + random.below(pool_.size() - drawn)]);
      const std::span<const Cell> move = moves_[pool_[drawn]];
      if (static_cast<int>(move.size()) > left) continue;
      left -= static_cast<int>(move.size());
      std::ranges::for_each(move, press);
    }
    if (left == length) std::ranges::for_each(moves_[random.pick(pool_)], press);
  }

  // Whether every move is one cell, in one copy, of a board that fits in a word.
  bool fits_word() const { return !bits_.empty(); }

  // Several such scrambles as words: they take little longer than one.
  using Words = std::array<uint64_t, 4>;
  Words draw_words(int length, Random& random) const;

 private:
  CellLists moves_;
  std::vector<uint32_t> pool_;  // each a move's index
  std::vector<uint64_t> bits_;  // each move as a word, where fits_word()
  int smallest_ = kMaxCells;
};

}  // namespace levelmill::lights
