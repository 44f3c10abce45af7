// The explainer's findings, as sentences and marks.
#pragma once

#include "games/explanation.h"
#include "games/lights/explain/reasoner.h"

namespace levelmill::lights::explainer {

// "[0, 1], [2, 2] twice and [3, 0]".
std::string name_cells(const Board& board, std::span<const Cell> cells);

// `reasoning` has its steps. Each is marked with its `presses`, and the `cells` that it puts right.
std::vector<Explanation::Step> word_steps(const Setting& setting, std::span<const uint8_t> cells,
                                          const Reasoning& reasoning);

// `weights` are from find_parity(). It is marked with their `cells`, and with more than two states,
// `weights`.
Explanation::Step word_parity(const Setting& setting, std::span<const uint8_t> cells, const Digits& weights);

}  // namespace levelmill::lights::explainer
