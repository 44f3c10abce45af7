// The scheduler of one set: which blocks to ask for, which of their levels to keep, and when to stop.
//
// Every decision is taken as a block is committed, from the blocks before it alone. So it is the same on any
// number of threads or machines, and after a resume.
//
//     stratified --stall--> the same, without the strata that ran dry --none left--> unstratified
//         |                                                                            |      |
//         +------ a stall, or sampling has cost as much, where the space is small -----+    stall
//         v                                                                                   v
//     enumeration --a pass that turns nothing away--> exhausted                  short, with no proof
//
// Every stage ends the set as soon as it has its count.
#pragma once

#include <string>
#include <vector>

#include "mill/admission.h"
#include "mill/job.h"
#include "mill/recheck.h"
#include "mill/spread.h"
#include "mill/stall.h"

namespace levelmill {

enum class Stage : uint8_t {
  stratified,    // sampling toward quotas
  enumeration,   // enumerating, in as many passes as the quotas need
  unstratified,  // sampling, and keeping whatever is new
  finished
};

// A run of consecutive blocks of one stage. It lasts until a commit ends it.
struct Round {
  static constexpr uint64_t kNever = UINT64_MAX;

  Stage stage = Stage::finished;
  uint64_t next_block = 0;
  uint64_t end_block = 0;
  std::vector<Aim> aims;
  // New aims are announced some blocks ahead, so that the blocks being made meanwhile are not wasted.
  std::vector<Aim> next_aims;
  uint64_t next_aims_from = kNever;

  const std::vector<Aim>& aims_of(uint64_t block) const { return block < next_aims_from ? aims : next_aims; }

  static void members(auto& self, auto& archive) {
    archive(self.stage, self.next_block, self.end_block, self.aims, self.next_aims, self.next_aims_from);
  }
};

// The stages that drop candidates, in order, as a summary names them.
struct TallyStage {
  std::string_view key;
  std::string_view words;
  uint64_t Tally::* count;
};
inline constexpr TallyStage kTallyStages[] = {{"unfit", "no level", &Tally::unfit},
                                              {"unproven", "unproven", &Tally::unproven},
                                              {"score", "score out of range", &Tally::score},
                                              {"solutions", "solutions out of range", &Tally::solutions},
                                              {"lit", "lit out of range", &Tally::lit},
                                              {"difficulty", "difficulty out of range", &Tally::difficulty},
                                              {"technique", "other techniques", &Tally::technique},
                                              {"repeated", "repeated or excluded", &Tally::repeated},
                                              {"surplus", "surplus", &Tally::surplus}};

// How a set ended, or stands.
struct Outcome {
  uint64_t count = 0;
  bool exhausted = false;
  std::string shortfall;  // why there are fewer levels than asked for
  Tally tally;
  uint64_t weight = 0;  // of all its blocks
  Recheck recheck;      // once it has ended

  static void members(auto& self, auto& archive) {
    archive(self.count, self.exhausted, self.shortfall, self.tally, self.weight, self.recheck);
  }
};

// Everything that a checkpoint must hold of a scheduler.
struct SchedulerState {
  Round round;
  Outcome outcome;
  std::vector<Stratum> strata;
  StallDetector stall;                // since the quotas last changed
  uint64_t stalls = 0;                // so far, while stratified
  uint64_t round_start = 0;           // the block at which the aims last changed
  uint64_t unproven_before_pass = 0;  // as the tally stood when this pass of an enumeration began

  static void members(auto& self, auto& archive) {
    archive(self.round, self.outcome, self.strata, self.stall, self.stalls, self.round_start,
            self.unproven_before_pass);
  }
};

class Scheduler {
 public:
  Scheduler(const JobSet& set, TakenIds& taken);

  const SchedulerState& state() const { return state_; }
  void restore(SchedulerState state) { state_ = std::move(state); }
  const Round& round() const { return state_.round; }
  bool finished() const { return round().stage == Stage::finished; }

  // On any thread, while other blocks are committed.
  void prepare(const Block& block, Admission& admission) const {
    admission.prepare(block.rows, *set_.game, spread_);
  }
  // Takes the round's next block, and leaves in `admission` which rows to write. Says whether the round goes
  // on.
  bool commit(Block& block, Admission& admission);

 private:
  uint64_t wanted() const { return set_.request.count.value_or(kMaxCount); }
  bool after_sample(const Yield& yield);
  bool update_aims();
  void after_stall();
  void give_up_on_strata();
  void after_enumeration_pass();

  std::vector<Aim> needs() const;
  void start_sampling(Stage stage);
  void start_enumeration();
  void start_enumeration_pass();
  void finish(bool exhausted, const std::string& reason);

  const JobSet& set_;
  const Plan& plan_;
  TakenIds& taken_;
  Spread spread_;
  SchedulerState state_;
};

}  // namespace levelmill
