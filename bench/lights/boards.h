// Batches of solvable square boards, one word each, for timing batch solvers.
#pragma once

#include <vector>

#include "base/random.h"
#include "games/lights/solver/word_solver.h"

namespace levelmill::lights {

struct WordBatch {
  std::vector<uint64_t> footprints;  // by cell
  kernels::WordTables tables;
  std::vector<uint64_t> boards;
  std::vector<uint64_t> solutions;
  std::vector<uint8_t> pars;
  std::vector<uint8_t> ties;

  WordBatch(int side, size_t count) : WordBatch(Frame({Board::rectangle(side, side)}), count) {}

  uint64_t board_of(uint64_t presses) const {
    uint64_t board = 0;
    for (size_t cell = 0; cell < footprints.size(); ++cell) board ^= (presses >> cell & 1) * footprints[cell];
    return board;
  }

  void solve() { kernels::solve_words(tables, boards, {solutions, pars, ties}); }

 private:
  WordBatch(const Frame& frame, size_t count)
      : footprints(frame.board().size()),
        tables(*word_tables(*frame.setting({}))),
        boards(count),
        solutions(count),
        pars(count),
        ties(count) {
    for (size_t cell = 0; cell < footprints.size(); ++cell) {
      for (const Cell changed : frame.footprints()[cell]) footprints[cell] |= uint64_t{1} << changed;
    }
    Random random(1);
    for (uint64_t& board : boards) board = board_of(random.next());
  }
};

}  // namespace levelmill::lights
