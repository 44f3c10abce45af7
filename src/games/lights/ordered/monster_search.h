// Depth-first search for moving monsters, on bitboards. docs/proofs.md argues its two bounds.
#pragma once

#include "games/lights/ordered/arena.h"
#include "games/lights/ordered/search.h"

namespace levelmill::lights::ordered {

// An arena's tables. Safe to share between threads.
class MonsterSearch {
 public:
  // The arena outlives it.
  static std::unique_ptr<const MonsterSearch> make(const Arena& arena);
  virtual ~MonsterSearch() = default;

  // Tries each length from findings.bound up, which is at least 1, until the question is answered. Throws
  // Stop.
  virtual void deepen(const Position& position, const Question& question, Meter& meter,
                      Findings& findings) const = 0;
};

}  // namespace levelmill::lights::ordered
