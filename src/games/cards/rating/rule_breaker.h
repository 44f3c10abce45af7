// A simulated player for levels that have illegal layouts. There single swaps are soon all barred, so a
// person moves a road and mends the houses afterwards. This one does so by annealing the score less a
// penalty.
#pragma once

#include <span>

#include "games/cards/soft_layout.h"

namespace levelmill::cards {

class RuleBreaker {
 public:
  static constexpr int64_t kUnitsAPoint = 256;

  // `gain_a_cell` is about what good play earns on one cell beyond random play, in those units. It scales the
  // penalty and the losses that the player accepts.
  RuleBreaker(const Problem& problem, int64_t gain_a_cell, Digest key);

  // From a legal layout: the best score of a legal one on the way, which ends early at `perfect`.
  int32_t play(std::span<const Kind> start, int32_t perfect, int64_t moves);

 private:
  const Problem& problem_;
  int64_t gain_a_cell_;
  SoftLayout layout_;
  Random random_;
};

}  // namespace levelmill::cards
