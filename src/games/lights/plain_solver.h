// A second solver, to check the first: scalar, and built on the referee's geometry alone. docs/proofs.md
// gives its argument.
#pragma once

#include <span>

#include "base/budget.h"
#include "games/answer.h"
#include "games/lights/rules.h"

namespace levelmill::lights::plain {

enum class Method : uint8_t { either, sweep, enumerate };

// Leaves out whatever it cannot prove within the budget.
Answer solve(const Rules& rules, std::span<const Cell> monsters, const Digits& cells, Budget& budget,
             Method method = Method::either);

}  // namespace levelmill::lights::plain
