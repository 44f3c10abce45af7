// The exact solver: it picks a method and a relaxation, and reports what they prove. docs/proofs.md has the
// arguments.
#pragma once

#include "games/cards/problem.h"
#include "games/game.h"

namespace levelmill::cards {

enum class Method : uint8_t { sweep, full_sweep, search };
inline constexpr std::string_view kMethodNames[] = {"sweep", "full-sweep", "search"};

// The answer's solution is by cell of the problem, in the kinds of the rules.
Answer solve(const Problem& problem, const SolveOptions& options, Budget& budget);

}  // namespace levelmill::cards
