#pragma once

#include <optional>
#include <vector>

#include "base/count.h"
#include "games/lights/frame.h"

namespace levelmill::lights {

// Boards are told apart by their bound cells, and rotations count separately.
struct ParDistribution {
  std::vector<Count> boards;    // by par, up to the highest
  std::vector<Digits> hardest;  // a few at the highest par, no two alike under rotation or reflection
};

// None where that would take more than about two seconds of a core. It uses all cores.
std::optional<ParDistribution> count_boards_by_par(const Setting& setting);

// What is known of the highest par where the boards are too many to count.
struct HighestPar {
  int at_most = 0;
  std::optional<int> at_least;  // the par of `hardest`
  Digits hardest;
};

// It takes up to about half a second.
HighestPar bound_highest_par(const Setting& setting);

}  // namespace levelmill::lights
