// Repaints a draft until its number of solutions, and then its difficulty and techniques, are as asked.
#pragma once

#include "games/chain/draft.h"
#include "games/generator.h"
#include "kernels/chain/search.h"

namespace levelmill::chain {

// Work limits, in the search's steps.
struct Effort {
  uint64_t per_count = 0;
  uint64_t per_sweep = 0;      // where a count runs out of steps; 0 for no sweep
  uint64_t for_solutions = 0;  // of one draft
  uint64_t for_difficulty = 0;
  const std::atomic<bool>* stop = nullptr;
};

// A level that may have missed its aims.
struct Candidate {
  Layout layout;
  Found found;  // `first` clears it
};

// Counts orders as far as it takes to tell whether there are more than `most`.
Found count_orders(const Graph& graph, int64_t most, uint64_t steps,
                   const PiecesByPiece* favourites = nullptr);

// Gives the count of the draft as it leaves it, which may have missed its aims. Adds its work to `steps`.
Found steer(Draft& draft, const Request& request, Range difficulty, const Effort& effort, Random& random,
            uint64_t& steps);

}  // namespace levelmill::chain
