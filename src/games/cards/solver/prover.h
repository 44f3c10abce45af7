// Lowers a threshold, pass by pass, until a layout reaches it, and keeps what is known on the way.
#pragma once

#include <memory>
#include <optional>

#include "games/cards/solver/relaxation.h"
#include "games/cards/solver/solver.h"

namespace levelmill::cards {

// What is proven of a level.
struct Standing {
  Points at_most;             // no legal layout scores more
  std::optional<Found> best;  // a legal layout
  std::optional<Count>
      ways;  // to the best's score, once that is proven and counted; 0 where no layout is legal

  bool score_is_proven() const { return best && (ways || best->score == at_most.count); }
};

// How to go about it.
struct Approach {
  Method method = Method::sweep;
  bool one_pass = false;    // with no threshold
  bool may_search = false;  // for a few seconds, where a sweep runs out of memory
  // For a short try: it gives up after so much work, and spends none on tightening or on finding layouts.
  std::optional<uint64_t> most_work;
};

class Prover {
 public:
  Prover(const Problem& problem, const SolveOptions& options, Budget& budget);

  // Goes on from what is known, with another relaxation. Says whether nothing is left to prove.
  bool prove(std::unique_ptr<Relaxation> relaxation, const Approach& approach);
  // One pass with the latest relaxation, which there is.
  Outcome run_pass(Method method, Pass pass);
  // Says whether it found a better layout.
  bool try_annealing(uint64_t swaps);

  const Standing& standing() const { return standing_; }
  const Relaxation* relaxation() const { return relaxation_.get(); }
  Method last_method() const { return last_method_; }
  std::vector<std::pair<std::string_view, uint64_t>> counters() const;

 private:
  // The threshold at which a pass ends the proof.
  Points last_threshold() const;
  End descend(const Approach& approach);
  void look_for_layouts();
  void lower_bound_to(Points bound);
  bool keep(std::optional<Found> found);
  void tell_progress() const;

  const Problem& problem_;
  const SolveOptions& options_;
  Budget& budget_;
  std::unique_ptr<Relaxation> relaxation_;
  Standing standing_;

  uint64_t looked_at_ = 0;   // the budget's work after the last look for layouts
  uint64_t looked_for_ = 0;  // and the work of the proof that it answered
  int fruitless_ = 0;        // looks in a row that found no better layout

  Method last_method_ = Method::search;
  uint64_t passes_ = 0;
  uint64_t nodes_ = 0;
  uint64_t states_ = 0;
  uint64_t swaps_ = 0;
};

// What a search may spend after a sweep has run out of memory: a few seconds.
inline constexpr uint64_t kLastResortWork = 1 << 29;

}  // namespace levelmill::cards
