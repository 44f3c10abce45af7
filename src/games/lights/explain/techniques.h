// The techniques of Lights Out, easiest first. Packs store them by number: never reorder them.
#pragma once

#include <string_view>

#include "games/explanation.h"

namespace levelmill::lights::explainer {

inline constexpr std::string_view kTechniqueNames[] = {
    "shape", "spill", "wall", "overlap", "pair", "herd", "glider", "cluster", "chase", "parity", "guess"};
inline constexpr Technique kShape{0};
inline constexpr Technique kSpill{1};
inline constexpr Technique kWall{2};
inline constexpr Technique kOverlap{3};
inline constexpr Technique kPair{4};
inline constexpr Technique kHerd{5};
inline constexpr Technique kGlider{6};
inline constexpr Technique kCluster{7};
inline constexpr Technique kChase{8};
inline constexpr Technique kParity{9};  // shows that there is no solution
inline constexpr Technique kGuess{10};

// Those for a board whose monsters, if any, stay put.
inline constexpr Technique kBoardTechniques[] = {kShape, kSpill,  kWall,    kOverlap,
                                                 kPair,  kGlider, kCluster, kChase};

}  // namespace levelmill::lights::explainer
