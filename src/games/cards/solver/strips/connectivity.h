// The `connected` rules, as automata over the frontier of the board.
#pragma once

#include <memory>

#include "games/cards/solver/strips/automaton.h"
#include "games/cards/solver/strips/strip_order.h"

namespace levelmill::cards {

// For a kind that is connected. That of a path is not deterministic: it has a run for each walk.
std::unique_ptr<Automaton> connectivity_automaton(const Problem& problem, const StripOrder& order, Kind kind);

}  // namespace levelmill::cards
