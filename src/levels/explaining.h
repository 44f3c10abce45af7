// A solved level's explanation, as `solve --explain` and the player page give it.
#pragma once

#include "levels/record.h"

namespace levelmill {

// Also sets the record's techniques. There is none where the game has no techniques, or
// where the answer has neither a solution nor a proof that there is none.
std::optional<Explanation> explain_record(Record& record);

// A list of {technique, text}, each with its step's marks.
Value print_steps(const Game& game, const Explanation& explanation);

}  // namespace levelmill
