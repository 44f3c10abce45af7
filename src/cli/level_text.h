// A level and its results, for people.
#pragma once

#include <string>

#include "levels/record.h"

namespace levelmill::cli {

// With its solution, where the answer has one.
std::string picture_text(const Record& record, const Answer& answer);

// Sentences on the record's answer, estimate and medals.
std::string results_text(const Record& record);

// "That covers all 11,550 layouts.", or nothing where the game does not count them or the proof is not whole.
std::string coverage_text(const Answer& answer);

// "7", "≤ 31" or "none": for a table.
std::string score_cell(const Game& game, const Answer& answer);
std::string solutions_cell(const Answer& answer);

// Each of Answer::listed, with its score.
std::string listed_text(const Record& record);
// The steps, numbered; or why there are none.
std::string explanation_text(const Game& game, const std::optional<Explanation>& explanation);

}  // namespace levelmill::cli
