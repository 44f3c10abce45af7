// What the solver needs from a way to bound the score. There are two: table/ and strips/.
#pragma once

#include "games/cards/solver/trellis.h"

namespace levelmill::cards {

class Relaxation {
 public:
  virtual ~Relaxation() = default;

  // Its best multipliers, and a score that no legal layout beats.
  virtual Pricing pricing() const = 0;
  virtual Points typical_gap() const = 0;
  // The size of its tables, and how often it has gone through them to choose multipliers.
  virtual uint64_t entries() const = 0;
  virtual uint64_t sweeps() const = 0;

  // Dynamic programming, or a depth-first search. Neither may be called once the budget has ended.
  virtual Outcome sweep(const Pass& pass, Budget& budget) = 0;
  virtual Outcome search(const Pass& pass, Budget& budget) = 0;

  // About what tighten() would spend. Nothing where it can do no more.
  virtual std::optional<uint64_t> tightening_work(Points /*floor*/) const { return std::nullopt; }
  // Tries for a tighter bound on the layouts that score `floor` or more.
  virtual void tighten(Points /*floor*/, Budget& /*budget*/) {}
  // Spends about `work` on finding a layout that beats `best`.
  virtual std::optional<Found> improve(const std::optional<Found>& /*best*/, uint64_t /*work*/,
                                       Budget& /*budget*/) {
    return std::nullopt;
  }
};

}  // namespace levelmill::cards
