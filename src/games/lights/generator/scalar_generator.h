// Makes levels one at a time, for any rules.
#pragma once

#include "games/generator.h"
#include "games/lights/generator/lit_steering.h"
#include "games/lights/generator/scramble.h"
#include "games/lights/rating_cache.h"

namespace levelmill::lights {

// Whether the set's `par` may lie near the top of what its board allows. A board that fits in a word is left
// out: scrambles reach that far.
bool asks_for_high_pars(const SetSpec& spec, const Request& request);

// In the solver's steps, of about a nanosecond.
inline constexpr uint64_t kWorkPerBlock = 2'000'000;

class ScalarGenerator {
 public:
  // Both outlive it. Every level's par lies in `pars`.
  ScalarGenerator(const SetSpec& spec, const Request& request, Range pars);

  // About the most that one candidate costs: a proof, and two more for its rating.
  uint64_t candidate_work() const { return 3 * (overhead_ + proof_work_) + explaining_work_; }

  // Whether a full proof takes more work than a candidate gets, so that only a shortcut can prove one.
  bool is_beyond_reach() const { return beyond_reach_; }

  // Whether an aim's pars lie beyond the reach of random scrambles, so that its levels are grown.
  bool grows(const Aim& aim) const { return aim.score.within(pars_).low > scramble_reach_; }

  // Gives about the work that it took.
  uint64_t sample(Block& block, std::span<const Aim> aims) const;
  // Gives the board the set's looks. Where it cannot, it tallies the drop and says so.
  bool dress(Block& block, const Scheme& scheme, const Setting& setting, Digits& cells) const;
  // Proves a dressed candidate that is already counted as proposed, and adds its row or tallies the drop.
  // Gives about the work.
  uint64_t finish(Block& block, const std::shared_ptr<const Frame>& frame,
                  const std::shared_ptr<const Setting>& setting, Digits cells) const;

 private:
  struct Candidate {
    Digits cells;
    std::optional<int64_t> par;
    std::optional<Answer> answer;  // where it is at hand
    int steps = 0;                 // of climbing
    bool is_paid_for = false;      // the work of its answer is counted, though it is not at hand
  };
  struct SchemeState;
  struct Moves : MoveSampler {
    Moves(const SetSpec& spec, const Scheme& scheme, const Setting& setting);
  };

  // Draws the monsters' places, and the wiring where that is random.
  void draw_setting(size_t scheme_index, SchemeState& state, Random& random) const;

  // These add what they do to `work`.
  Answer prove(const Setting& setting, const Digits& cells, const Block& block, uint64_t& work) const;
  // None where it cannot meet the set's `lit`.
  std::optional<Candidate> scramble(SchemeState& state, const Aim& aim, const Block& block, Random& random,
                                    uint64_t& work) const;
  void make_one(SchemeState& state, std::span<const Aim> aims, Block& block, Random& random,
                uint64_t& work) const;
  void offer(Block& block, const std::shared_ptr<const Frame>& frame,
             const std::shared_ptr<const Setting>& setting, Digits cells, const Answer& answer) const;

  const SetSpec& spec_;
  const Request& request_;
  Range pars_;
  uint64_t overhead_;
  uint64_t explaining_work_ = 0;
  uint64_t proof_work_;
  bool beyond_reach_;
  int64_t scramble_reach_ = INT64_MAX;
  std::vector<std::vector<Lazy<Moves>>> moves_;  // by scheme, then by placing, where those are few
  RatingCache ratings_;
  std::optional<LitSteering> steering_;  // where the set has `lit`
};

}  // namespace levelmill::lights
