// The referee's check of a solver. docs/proofs.md says what it does and does not catch.
#pragma once

#include "levels/record.h"

namespace levelmill {

// Replays every solution in `answer`, and the one that `record` claims, and sets answer.best_found. Throws
// InternalError where one of them contradicts what the solver has proven.
void check_answer(const Record& record, Answer& answer);

// For a record that is passed on unsolved. Throws InputError unless its solution works and has its score.
void check_stored_solution(const Record& record);

}  // namespace levelmill
