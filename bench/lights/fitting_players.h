// The simulated players to which lights-2 is fitted. They share no code with the rating, and only the Table
// with the players of players.h, which judge it.
#pragma once

#include <algorithm>

#include "bench/lights/players.h"

namespace levelmill::lights::fitting {

// The press of least cost(press), with ties falling at random.
template <class Cost>
size_t cheapest(const Table& table, Random& random, Cost cost) {
  size_t chosen = 0;
  int least = INT32_MAX;
  uint64_t ties = 0;
  for (size_t press = 0; press < table.presses.size(); ++press) {
    const int here = cost(press);
    if (here < least) ties = 0;
    if (here <= least && random.below(++ties) == 0) chosen = press;
    least = std::min(least, here);
  }
  return chosen;
}

// Fixes on one wrong cell, and makes the best press that changes it. Starts again, twice, when well over par.
inline bool fixer(const Table& table, Random& random) {
  for (int start = 0; start < 3; ++start) {
    uint64_t wrong = table.wrong;
    for (int move = 0; move < table.par + 4; ++move) {
      uint64_t rest = wrong;
      for (uint64_t skip = random.below(std::popcount(wrong)); skip > 0; --skip) rest &= rest - 1;
      wrong ^= table.presses[cheapest(table, random, [&](size_t press) {
        return (table.presses[press] & rest & -rest) != 0 ? std::popcount(wrong ^ table.presses[press]) : 99;
      })];
      if (wrong == 0) return true;
    }
  }
  return false;
}

// Makes the best press that is not among its last three.
inline bool rememberer(const Table& table, Random& random) {
  std::vector<int> free_from(table.presses.size());
  uint64_t wrong = table.wrong;
  for (int move = 0; move < 4 * table.par + 8 && wrong != 0; ++move) {
    const size_t chosen = cheapest(table, random, [&](size_t press) {
      return move < free_from[press] ? 99 : std::popcount(wrong ^ table.presses[press]);
    });
    free_from[chosen] = move + 4;
    wrong ^= table.presses[chosen];
  }
  return wrong == 0;
}

// Notices two presses in three at a glance, and makes the best of those.
inline bool glancer(const Table& table, Random& random) {
  uint64_t wrong = table.wrong;
  for (int move = 0; move < 3 * table.par + 12 && wrong != 0; ++move) {
    wrong ^= table.presses[cheapest(table, random, [&](size_t press) {
      return random.below(3) == 0 ? 99 : std::popcount(wrong ^ table.presses[press]);
    })];
  }
  return wrong == 0;
}

// Plays to par with no cell pressed twice, and then takes back a few presses and tries others.
inline bool backtracker(const Table& table, Random& random) {
  std::vector<size_t> made;
  uint64_t wrong = table.wrong;
  for (int move = 0; move < 4 * table.par && wrong != 0; ++move) {
    for (int back = std::ssize(made) > table.par ? random.between(1, table.par) : 0; back > 0; --back) {
      std::swap(made[random.below(made.size())], made.back());
      wrong ^= table.presses[made.back()];
      made.pop_back();
    }
    made.push_back(cheapest(table, random, [&](size_t press) {
      return std::ranges::count(made, press) > 0 ? 99 : std::popcount(wrong ^ table.presses[press]);
    }));
    wrong ^= table.presses[made.back()];
  }
  return wrong == 0;
}

inline constexpr bool (*kPlayers[])(const Table&, Random&) = {fixer, rememberer, glancer, backtracker};

}  // namespace levelmill::lights::fitting
