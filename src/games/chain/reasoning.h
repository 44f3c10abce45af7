// Solves a level as a person does: forced links while there are any, then one "what if", then a guess.
#pragma once

#include <optional>
#include <vector>

#include "games/chain/deducer.h"

namespace levelmill::chain {

struct Reasoning {
  TechniqueSet techniques;
  int what_ifs = 0;
  int what_if_length = 0;  // the deductions within them, contradictions included
  int guesses = 0;
  uint64_t steps = 0;  // the work that it took, as a Search counts it
};

// Hears of each step before it is applied.
class Listener {
 public:
  virtual ~Listener() = default;
  virtual void deduced(const Deducer& before, const Deduction& deduction) = 0;
  // No technique applies, and no order is known to guess from.
  virtual void stuck() = 0;
};

// Guesses follow `order`, which clears the board. Without one, it goes on until a contradiction or a guess.
Reasoning reason(const Graph& graph, const Order* order, TechniqueSet allowed, Listener* listener = nullptr);

// What a "what if" assumed, in order to refute it.
Deduction supposition(const Deduction& refuted);

}  // namespace levelmill::chain
