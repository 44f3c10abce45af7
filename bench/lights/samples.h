// Levels of several kinds, rated at full depth, for simulated players to play.
#pragma once

#include <set>

#include "bench/lights/players.h"
#include "bench/lights/sets.h"

namespace levelmill::lights {

struct Kind {
  const char* keys;
  Range pars;
  size_t levels;
};

struct Sampled {
  size_t kind;
  bool has_monsters;
  Table table;
  Features features;
};

// Distinct levels, from the generator's blocks that start at `first_block`.
inline std::vector<Sampled> sample_levels(std::span<const Kind> kinds, uint64_t first_block) {
  std::vector<Sampled> levels;
  for (size_t kind = 0; kind < kinds.size(); ++kind) {
    const BenchSet set(kinds[kind].keys, kinds[kind].pars);
    std::set<Digest> seen;
    for (uint64_t number = first_block; seen.size() < kinds[kind].levels; ++number) {
      const Block block = set.sample(number);
      for (size_t row = 0; row < block.rows.size() && seen.size() < kinds[kind].levels; ++row) {
        const StoredLevel stored = set.load(block, row);
        if (!seen.insert(stored.id).second) continue;
        const Puzzle puzzle = *puzzle_of(*stored.level);
        levels.push_back({kind, !puzzle.monsters.empty(),
                          Table(puzzle, static_cast<int>(*stored.answer.score)),
                          stored.level->rate(stored.answer, RatingDepth::reasoned).features});
      }
    }
  }
  return levels;
}

}  // namespace levelmill::lights
