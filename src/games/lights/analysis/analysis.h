// Facts about a level's board and rules, for `analyse`. The cells' states play no part.
#pragma once

#include <string>

#include "board/scene.h"
#include "games/game.h"
#include "games/lights/analysis/algebra.h"
#include "games/lights/analysis/par_distribution.h"
#include "games/lights/analysis/shapes.h"

namespace levelmill::lights {

struct Analysis {
  // `level` outlives it. Throws InputError, without a place, for a level of another game.
  explicit Analysis(const Level& level);

  const Setting& setting;
  Algebra algebra;
  std::optional<ParDistribution> distribution;
  std::optional<HighestPar> highest;  // where there is no distribution
  Shapes shapes;
};

// Adds its facts to a table.
void print_analysis(const Analysis& analysis, Value& keys);
// In sentences and pictures.
std::string analysis_text(const Analysis& analysis, Colour colour);

}  // namespace levelmill::lights
