#include "games/cards/solver/table/frontier_keys.h"

#include <algorithm>
#include <bit>

namespace levelmill::cards {

FrontierKeys::FrontierKeys(RuleAutomata automata, const PairTerms& terms, std::span<const Cell> order)
    : automata_(std::move(automata)), terms_(terms) {
  const Problem& problem = terms.problem;
  size_t most_states = 2;
  for (int unread = 1; unread <= kMaxPairNeighbours; ++unread)
    most_states = std::max(most_states, automata_.states(unread));
  const size_t bits = std::bit_width(most_states - 1);
  slot_mask_ = (uint64_t{1} << bits) - 1;

  std::vector<uint8_t> unread(problem.cells.size());
  for (const Cell cell : order) {
    for (const Cell other : problem.areas[0].cells(cell)) ++unread[other];
  }
  const std::vector<uint8_t> free_neighbours = unread;
  std::vector<std::optional<Slot>> slots(problem.cells.size());
  std::vector<Slot> spare;
  size_t made = 0;
  const auto take_slot = [&] {
    if (spare.empty()) {
      spare.push_back(
          {static_cast<uint16_t>(made / (64 / bits)), static_cast<uint16_t>(made % (64 / bits) * bits)});
      words_ = made++ / (64 / bits) + 1;
    }
    const Slot slot = spare.back();
    spare.pop_back();
    return slot;
  };
  plans_.reserve(order.size());
  for (const Cell cell : order) {
    StepPlan& plan = plans_.emplace_back(StepPlan{cell, free_neighbours[cell]});
    for (const Cell other : problem.areas[0].cells(cell)) {
      const Kind fixed = problem.cells[other].fixed;
      const uint8_t before = unread[other]--;
      if (fixed == kFree ? !slots[other] : !automata_.watches(fixed)) continue;
      const RuleAutomata::State start = slots[other] ? 0 : automata_.start(other, 0);
      if (!slots[other]) slots[other] = take_slot();
      plan.readers.push_back({*slots[other], before, fixed == kFree, start});
      if (before == 1) spare.push_back(*slots[other]);
    }
    if (unread[cell] > 0) slots[cell] = plan.slot = take_slot();
  }
}

}  // namespace levelmill::cards
