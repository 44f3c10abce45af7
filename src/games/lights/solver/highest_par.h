// How high par can go on a board: the covering radius of its quiet patterns. docs/proofs.md gives the
// argument.
#pragma once

#include <optional>

#include "games/lights/solver/system.h"

namespace levelmill::lights {

struct HeaviestLeader {
  int bound = 0;               // every coset has a word that is no heavier
  std::optional<Digits> word;  // where found: one of that weight, with none lighter in its coset
};

// Exact for a prime modulus and few quiet patterns. It takes at most about a tenth of a second.
HeaviestLeader heaviest_leader(const QuietBasis& basis);
// The same over all the parts. The word is by cell, of which there are `cells`.
HeaviestLeader heaviest_leader(const System& system, size_t cells);

}  // namespace levelmill::lights
