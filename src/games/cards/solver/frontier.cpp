#include "games/cards/solver/frontier.h"

#include <algorithm>
#include <bit>

namespace levelmill::cards {

Frontier::Frontier(const Bound& bound) : bound_(bound), watchers_(*bound.terms().watchers) {
  const Terms& terms = bound.terms();
  const std::vector<Step>& steps = bound.route().steps;
  size_t most_states = 2;
  for (int unseen = 1; unseen <= kMaxNeighbours; ++unseen)
    most_states = std::max(most_states, watchers_.states(unseen));
  const size_t bits = std::bit_width(most_states - 1);
  slot_mask_ = (uint64_t{1} << bits) - 1;

  std::vector<uint8_t> unseen(terms.seats.size());
  for (const Step& step : steps) {
    for (const uint8_t other : terms.problem.seats[step.seat].neighbours()) ++unseen[other];
  }
  const std::vector<uint8_t> unseen_at_start = unseen;
  std::vector<std::optional<Slot>> slots(terms.seats.size());
  std::vector<Slot> spare;
  size_t made = 0;
  const auto take_slot = [&] {
    if (spare.empty()) {
      spare.push_back(
          {static_cast<uint16_t>(made / (64 / bits)), static_cast<uint16_t>(made % (64 / bits) * bits)});
      key_words_ = made++ / (64 / bits) + 1;
    }
    const Slot slot = spare.back();
    spare.pop_back();
    return slot;
  };
  for (const Step& step : steps) {
    Plan& plan = plans_.emplace_back();
    for (const uint8_t other : terms.problem.seats[step.seat].neighbours()) {
      const bool open = terms.seats[other].open;
      const uint8_t before = unseen[other]--;
      if (open ? !slots[other] : !terms.shares.watched(terms.problem.seats[other].fixed)) continue;
      const bool starts = !slots[other];
      if (starts) slots[other] = take_slot();
      const bool cut =
          std::ranges::any_of(step.cut(), [&](uint8_t earlier) { return steps[earlier].seat == other; });
      plan.witnesses.push_back({other, before, open, cut, starts, *slots[other]});
      if (before == 1) spare.push_back(*slots[other]);
    }
    plan.unseen = unseen_at_start[step.seat];
    plan.stays = unseen[step.seat] > 0;
    if (plan.stays) slots[step.seat] = plan.slot = take_slot();
  }
}

std::optional<int32_t> Frontier::advance(size_t step, int symbol, uint64_t* key) const {
  const Terms& terms = bound_.terms();
  const Plan& plan = plans_[step];
  int64_t gain = bound_.alone(step, symbol);
  int unseen = plan.unseen;
  uint64_t own = terms.seats[bound_.route().steps[step].seat].start[symbol];
  for (const Witness& witness : plan.witnesses) {
    uint64_t& word = key[witness.slot.word];
    const uint64_t held = word >> witness.slot.shift & slot_mask_;
    const size_t state = witness.starts ? terms.seats[witness.seat].start[0] : held;
    const Watchers::Move theirs = watchers_.moves(witness.unseen, state)[symbol];
    if (theirs.regret == Watchers::kForbidden) return std::nullopt;
    gain -= theirs.regret;
    word ^= (held ^ theirs.next) << witness.slot.shift;
    if (!witness.open) continue;
    const uint8_t other = watchers_.owner(witness.unseen, state);
    const Watchers::Move ours = watchers_.moves(unseen--, own)[other];
    if (ours.regret == Watchers::kForbidden) return std::nullopt;
    own = ours.next;
    gain += (witness.cut ? bound_.cut_pair(other, symbol) : terms.pair[other][symbol]) - ours.regret;
  }
  if (plan.stays) key[plan.slot.word] |= own << plan.slot.shift;
  return static_cast<int32_t>(gain);
}

}  // namespace levelmill::cards
