#include "mill/scheduler.h"

#include <algorithm>
#include <cassert>
#include <utility>

namespace levelmill {
namespace {

// Aims change no more often than this.
constexpr uint64_t kShortestRound = 4;
// New aims start after a lag of one block in so many of those before, so stale aims cost a small share of any
// set. The longest lag keeps some hundreds of threads from making a block in vain.
constexpr uint64_t kBlocksForEachOfLag = 64;
constexpr uint64_t kLongestLag = 1024;
// An enumeration is worth starting unasked up to this many times the generator's patience: about half a
// minute of a core.
constexpr uint64_t kEnumerationPatiences = 60;
// The last resort waits this many times longer for a new level.
constexpr uint64_t kUnstratifiedPatiences = 4;
// After so many stalls, a stratum that has never been seen is not tried on its own.
constexpr uint64_t kPatientStalls = 3;

void add(Tally& total, const Tally& part) {
  for (const auto& stage : kTallyStages) total.*stage.count += part.*stage.count;
  total.proposed += part.proposed;
}

}  // namespace

Scheduler::Scheduler(const JobSet& set, TakenIds& taken)
    : set_(set), plan_(set.plan()), taken_(taken), spread_(set) {
  state_.strata.resize(spread_.size());
  taken_.expect(plan_.enumeration_blocks ? std::min(wanted(), plan_.enumeration_size) : wanted());
  if (!plan_.impossible.empty()) {
    finish(true, "there can be none: " + plan_.impossible);
  } else if (plan_.nearest_first ||
             (plan_.enumeration_blocks && (!set.request.count || wanted() >= plan_.enumeration_size))) {
    start_enumeration();
  } else {
    start_sampling(spread_.size() > 1 ? Stage::stratified : Stage::unstratified);
  }
}

bool Scheduler::commit(Block& block, Admission& admission) {
  assert(block.number == round().next_block && block.weight >= 1);
  const uint64_t gains = admission.decide(block, state_.strata, wanted() - state_.outcome.count,
                                          round().stage == Stage::enumeration, taken_);
  add(state_.outcome.tally, block.tally);
  state_.outcome.count += gains;
  state_.outcome.weight += block.weight;
  ++state_.round.next_block;
  if (state_.outcome.count == wanted()) {
    finish(false, "");
    return false;
  }
  if (round().stage != Stage::enumeration) {
    return after_sample(
        {block.weight, gains, block.tally.repeated + block.tally.surplus, wanted() - state_.outcome.count});
  }
  const bool ended = plan_.nearest_first && block.tally.proposed == 0;
  if (!ended && round().next_block < round().end_block) return true;
  after_enumeration_pass();
  return false;
}

bool Scheduler::after_sample(const Yield& yield) {
  const uint64_t now = round().next_block;
  // Once sampling has cost what an enumeration would, the enumeration at most doubles the cost, and it is
  // sure to end.
  if (plan_.enumeration_blocks && now >= std::max(*plan_.enumeration_blocks, kShortestRound)) {
    start_enumeration();
    return false;
  }
  if (state_.stall.stalls_with(yield)) {
    after_stall();
    return false;
  }
  return round().stage == Stage::unstratified || update_aims();
}

// Stops aiming at the strata that have filled. Says whether the round goes on.
bool Scheduler::update_aims() {
  Round& round = state_.round;
  const uint64_t now = round.next_block;
  if (now == round.next_aims_from) {
    round.aims = std::exchange(round.next_aims, {});
    round.next_aims_from = Round::kNever;
  }
  if (round.next_aims_from != Round::kNever || now < state_.round_start + kShortestRound) return true;
  if (static_cast<size_t>(std::ranges::count_if(state_.strata, &Stratum::needy)) == round.aims.size())
    return true;
  const uint64_t lag = std::min(now / kBlocksForEachOfLag, kLongestLag);
  state_.round_start = now + lag;
  if (lag == 0) {
    round.aims = needs();
    return false;
  }
  round.next_aims = needs();
  round.next_aims_from = now + lag;
  return true;
}

void Scheduler::after_stall() {
  const uint64_t affordable = std::max(kEnumerationPatiences * plan_.patience, 4 * round().next_block);
  if (plan_.enumeration_blocks && *plan_.enumeration_blocks <= affordable) return start_enumeration();
  if (round().stage == Stage::unstratified) {
    std::string reason = "the search stopped finding new ones, though it is not proven that none is left";
    if (const Tally& tally = state_.outcome.tally; tally.unproven > tally.proposed / 2)
      reason += "; most candidates were beyond the solver's budget";
    if (!plan_.advice.empty()) reason += "; " + plan_.advice;
    if (plan_.enumeration_blocks) reason += "; count = \"all\" would enumerate them, in some minutes";
    return finish(false, reason);
  }
  give_up_on_strata();
  start_sampling(Stage::stratified);
  if (round().aims.empty()) start_sampling(Stage::unstratified);
}

// Takes each stratum that is still short to hold no more than it has. So too one that no level has ever
// fallen in, if its score has just been tried in vain or there have been many stalls.
void Scheduler::give_up_on_strata() {
  const bool impatient = ++state_.stalls > kPatientStalls;
  for (size_t first = 0; first < spread_.size(); first += spread_.bands()) {
    const std::span<Stratum> row(&state_.strata[first], spread_.bands());
    const bool aimed_at = std::ranges::any_of(row, &Stratum::needy);
    for (Stratum& stratum : row) {
      const bool never_seen = stratum.have + stratum.refused == 0;
      if (stratum.needy() || (never_seen && (impatient || (aimed_at && spread_.size() > row.size()))))
        stratum.supply = stratum.have;
    }
  }
}

void Scheduler::after_enumeration_pass() {
  bool complete = true;
  for (Stratum& stratum : state_.strata) {
    // A level may be refused once for each of its rotations, so this is an upper bound, and exact where it is
    // `have`.
    stratum.supply = stratum.have + stratum.refused;
    complete = complete && stratum.refused == 0;
  }
  if (!complete) return start_enumeration_pass();
  if (state_.outcome.tally.unproven == state_.unproven_before_pass)
    return finish(true, "there are no more (proven by enumeration)");
  if (plan_.nearest_first) return finish(false, plan_.advice);
  finish(false, "every candidate was tried, but some were beyond the solver's budget");
}

std::vector<Aim> Scheduler::needs() const {
  std::vector<Aim> aims;
  for (size_t i = 0; i < state_.strata.size(); ++i) {
    const Stratum& stratum = state_.strata[i];
    if (stratum.needy()) aims.push_back(spread_.aim(i, stratum.quota - stratum.have));
  }
  return aims;
}

void Scheduler::start_sampling(Stage stage) {
  const uint64_t now = round().next_block;
  state_.round_start = now;
  state_.stall = {plan_.patience, plan_.patience * (stage == Stage::stratified ? 1 : kUnstratifiedPatiences)};
  if (stage == Stage::stratified) {
    spread_.share_out(state_.strata, wanted());
    state_.round = {stage, now, UINT64_MAX, needs()};
    return;
  }
  for (Stratum& stratum : state_.strata) stratum.quota = Stratum::kUnlimited;
  state_.round = {stage,
                  now,
                  UINT64_MAX,
                  {{set_.request.score, set_.request.difficulty, wanted() - state_.outcome.count}}};
}

void Scheduler::start_enumeration() {
  for (Stratum& stratum : state_.strata) stratum.supply = Stratum::kUnlimited;
  start_enumeration_pass();
}

void Scheduler::start_enumeration_pass() {
  spread_.share_out(state_.strata, wanted());
  for (Stratum& stratum : state_.strata) {
    stratum.refused = 0;
    if (wanted() >= plan_.enumeration_size)
      stratum.quota = Stratum::kUnlimited;  // there is room for them all
  }
  state_.unproven_before_pass = state_.outcome.tally.unproven;
  state_.round = {Stage::enumeration, 0, *plan_.enumeration_blocks, {}};
  if (*plan_.enumeration_blocks == 0) after_enumeration_pass();
}

void Scheduler::finish(bool exhausted, const std::string& reason) {
  assert(state_.outcome.count <= wanted());
  state_.round = {};
  state_.outcome.exhausted = exhausted;
  if (set_.request.count || !exhausted) state_.outcome.shortfall = reason;
}

}  // namespace levelmill
