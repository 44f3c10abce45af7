// Makes levels one at a time, for any rules.
#pragma once

#include "games/generator.h"
#include "games/lights/generator/recipe.h"

namespace levelmill::lights {

// In the solver's steps, of about a nanosecond.
inline constexpr uint64_t kWorkPerBlock = 2'000'000;

class Workshop {
 public:
  // Both outlive it. Every level's par lies in `pars`.
  Workshop(const Recipe& recipe, const Request& request, Range pars);

  // About the most that one candidate costs.
  uint64_t candidate_work() const { return overhead_ + proof_work_; }

  void sample(Block& block, std::span<const Aim> aims) const;
  // Proves a candidate that is already counted as proposed, and adds its row or tallies the drop.
  void finish(Block& block, const std::shared_ptr<const Setting>& setting, Digits cells) const;

 private:
  struct Candidate {
    Digits cells;
    Answer answer;
  };
  struct Bench;

  Answer prove(const Setting& setting, const Digits& cells, const Block& block, uint64_t& work) const;
  Candidate scramble(Bench& bench, const Aim& aim, const Block& block, Random& random, uint64_t& work) const;
  void offer(Block& block, const std::shared_ptr<const Setting>& setting, Candidate candidate) const;

  const Recipe& recipe_;
  const Request& request_;
  Range pars_;
  uint64_t overhead_;
  uint64_t proof_work_;
  bool beyond_reach_;
};

}  // namespace levelmill::lights
