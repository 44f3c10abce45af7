// The exact solver: par, the number of shortest solutions and one of them, or true bounds.
#pragma once

#include <span>
#include <string_view>

#include "base/budget.h"
#include "games/answer.h"
#include "games/lights/frame.h"

namespace levelmill::lights {

inline constexpr std::string_view kMethodNames[] = {"enumerate", "walsh", "trellis", "information-sets"};

// An empty `method` picks the cheapest for each part of the board. Under limits of work and memory alone, the
// answer and the work spent are the same on any machine. Throws InputError where `method` cannot take the
// level.
Answer solve(const Setting& setting, std::span<const uint8_t> cells, std::string_view method, Budget& budget);

// About the most work that proving one level takes: kOutOfReach where no method is sure to.
uint64_t proof_work(const System& system);

// What a level whose full proof takes `proof_work` may spend on finding a shorter one.
uint64_t short_cut_work(uint64_t proof_work, uint64_t work_left);

// Each cell as often as `times` says, in rising order.
Solution listed(std::span<const uint8_t> times);

}  // namespace levelmill::lights
