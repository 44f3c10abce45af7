// The exact solver: par, the number of shortest solutions and one of them, or true bounds.
#pragma once

#include <span>
#include <string_view>

#include "base/budget.h"
#include "games/game.h"
#include "games/lights/frame.h"

namespace levelmill::lights {

inline constexpr std::string_view kMethodNames[] = {"enumerate", "walsh", "trellis", "information-sets",
                                                    "lines"};

// For proofs that decide a pack's content, which must not depend on the machine. Enough for a nullity of 32.
inline constexpr Limits kFixedLimits{
    .seconds = std::nullopt, .work = uint64_t{1} << 31, .memory_bytes = uint64_t{1} << 28};

// An empty `method` picks the cheapest for each part of the board. Under limits of work and memory alone, the
// answer and the work spent are the same on any machine. Throws InputError where `method` cannot take the
// level.
Answer solve(const Setting& setting, std::span<const uint8_t> cells, const SolveOptions& options,
             Budget& budget);

// The same for the needs of each cell, without counters. The system does not count toward the memory limit.
// A long proof may end, with par left open, once it has a solution of under `least_par` presses.
Answer solve(const System& system, const Digits& needs, Budget& budget, int least_par = 0);
// A shortest solution, with no count; none where there is no solution or no proof.
std::optional<Solution> find_shortest(const System& system, const Digits& needs, Budget& budget);
// Par alone, which is quicker; none where there is no solution or no proof.
std::optional<int> find_par(const System& system, const Digits& needs, Budget& budget);
// Whether, under kFixedLimits, every proof ends at once, and find_par() takes a fraction of the time of
// solve() while it spends the same work.
bool has_quick_par(const System& system);

// About the most work that proving one level takes: kOutOfReach where no method is sure to.
uint64_t proof_work(const System& system, uint64_t memory_bytes);
// The same without the method `lines`. Ratings depend on it, so it must not change.
uint64_t general_proof_work(const System& system, uint64_t memory_bytes);

// What a level whose full proof takes `proof_work` may spend on finding a shorter one.
uint64_t shortcut_work(uint64_t proof_work, uint64_t work_left);

}  // namespace levelmill::lights
