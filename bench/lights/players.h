// Simulated fallible players of two-state levels of up to 64 cells. They share no code with the rating.
#pragma once

#include <bit>
#include <cmath>
#include <vector>

#include "base/random.h"
#include "games/lights/rules.h"

namespace levelmill::lights {

// A level as a player sees it: bit c is set where cell c is not as the goal wants it.
struct Table {
  uint64_t wrong = 0;
  std::vector<uint64_t> presses;
  int par = 0;

  Table(const Puzzle& puzzle, int level_par) : par(level_par) {
    for (int cell = 0; cell < puzzle.rules.board.size(); ++cell) {
      if (puzzle.target[cell] != kAnyState && puzzle.target[cell] != puzzle.cells[cell])
        wrong |= uint64_t{1} << cell;
      uint64_t changes = 0;
      for (const Cell other : puzzle.rules.changed_by(cell))
        changes |= uint64_t{puzzle.target[other] != kAnyState} << other;
      if (changes != 0) presses.push_back(changes);
    }
  }
};

struct Player {
  std::string_view name;
  double temperature = 1;  // a press that leaves this many more cells wrong is e times less likely
  double slips = 0;        // the chance of pressing anywhere
  bool looks_ahead = false;
  int moves_per_par = 2;  // gives up after this many times par, plus `spare_moves`
  int spare_moves = 0;

  bool solves(const Table& table, Random& random) const {
    const auto chance = [&] { return static_cast<double>(random.next() >> 11) * 0x1p-53; };
    std::vector<double> appeal_of(65);
    for (size_t worse = 0; worse < 20; ++worse)
      appeal_of[worse] = std::exp(-static_cast<double>(worse) / temperature);
    std::vector<int> outcomes(table.presses.size());
    uint64_t wrong = table.wrong;
    size_t last = outcomes.size();
    for (int move = 0; move < moves_per_par * table.par + spare_moves && wrong != 0; ++move) {
      int best = 64;
      for (size_t press = 0; press < outcomes.size(); ++press) {
        outcomes[press] = press == last ? 64 : outcome(table, wrong, press);
        best = std::min(best, outcomes[press]);
      }
      double total = 0;
      for (const int left : outcomes) total += appeal_of[left - best];
      double drawn = chance() * total;
      for (last = 0; last + 1 < outcomes.size() && (drawn -= appeal_of[outcomes[last] - best]) >= 0;) ++last;
      if (chance() < slips) last = random.below(outcomes.size());
      wrong ^= table.presses[last];
    }
    return wrong == 0;
  }

 private:
  int outcome(const Table& table, uint64_t wrong, size_t press) const {
    wrong ^= table.presses[press];
    int left = std::popcount(wrong);
    for (size_t next = 0; looks_ahead && left > 0 && next < table.presses.size(); ++next) {
      if (next != press && (table.presses[next] & table.presses[press]) != 0) {
        left = std::min(left, std::popcount(wrong ^ table.presses[next]) + 2);
      }
    }
    return left;
  }
};

inline constexpr Player kPlayers[] = {{"hasty", 0.05, 0.05, false, 2, 4},
                                      {"wavering", 0.9, 0, false, 3, 5},
                                      {"dogged", 0.6, 0.01, false, 0, 60},
                                      {"careful", 0.5, 0.02, true, 2, 2}};

}  // namespace levelmill::lights
