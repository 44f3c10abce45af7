// Putting true results in place of false claims.
#pragma once

#include <optional>

#include "levels/record.h"

namespace levelmill {

// The record with each claim that `truth` refutes set right, as far as `truth` is proven. It gains no claim,
// but for `solvable = false` in place of those that an unsolvable level cannot have.
Record with_true_claims(const Record& claimed, const Answer& truth);

// `own` is a level's own keys as written, and `shared` the table that it takes any others from. Gives `own`
// with the claims of `corrected`, each in the form that it had. None where a shared claim would have to go.
std::optional<Value> write_claims(const Value& own, const Value& shared, const Record& claimed,
                                  const Record& corrected);

}  // namespace levelmill
