// A best-first search over the ends of layouts. A state's score is exactly the best that any beginning earns,
// so an end's priority is the score of its best layout, and whole layouts leave the queue best first.
#include "games/cards/solver/listing.h"

#include <bit>
#include <queue>

namespace levelmill::cards {
namespace {

// The steps from `step` on, starting from a state.
struct Suffix {
  uint32_t step;
  uint32_t node;
  uint32_t hand;
  Points gain;
  size_t rest;  // the suffix from the next step on
};

kernels::StateHead state_at(const SweptLayer& layer, uint32_t node, size_t place) {
  return std::bit_cast<kernels::StateHead>(layer.states[node].words[place * layer.words]);
}

}  // namespace

End list_best(const Variables& variables, const Pass& pass, const Trellis& trellis,
              std::span<const SweptLayer> swept, Budget& budget, std::vector<Found>& listed) {
  const auto steps = static_cast<uint32_t>(trellis.layers.size());
  std::vector<Suffix> suffixes;
  // Of equal scores the newest comes first, so that one layout is finished before the next is begun.
  std::priority_queue<std::pair<Points, size_t>> queue;
  const auto offer = [&](Points before, const Suffix& suffix) {
    if (before + suffix.gain < pass.threshold) return;
    queue.emplace(before + suffix.gain, suffixes.size());
    suffixes.push_back(suffix);
  };
  for (uint32_t node = 0; node < swept[steps].states.size(); ++node) {
    for (size_t place = 0; place < swept[steps].states[node].size; ++place) {
      const kernels::StateHead state = state_at(swept[steps], node, place);
      offer({state.score}, {steps, node, state.hand});
    }
  }

  while (!queue.empty() && listed.size() < pass.list) {
    const auto [score, index] = queue.top();
    queue.pop();
    const Suffix suffix = suffixes[index];
    if (suffix.step == 0) {
      std::vector<Kind> kinds;
      for (size_t at = index; kinds.size() < steps; at = suffixes[at].rest)
        kinds.push_back(trellis.layers[kinds.size()].kind_of(suffixes[suffixes[at].rest].node));
      listed.push_back(variables.layout(score, kinds));
      continue;
    }
    const Layer& layer = trellis.layers[suffix.step - 1];
    const SweptLayer& before = swept[suffix.step - 1];
    const std::vector<uint32_t>& hand_after = before.hand_after[layer.kind_of(suffix.node)];
    uint64_t work = 16;
    for (const kernels::Edge edge : layer.edges_into(suffix.node)) {
      work += before.states[edge.from].size;
      for (size_t place = 0; place < before.states[edge.from].size; ++place) {
        const kernels::StateHead state = state_at(before, edge.from, place);
        if (hand_after[state.hand] != suffix.hand) continue;
        offer({state.score},
              {suffix.step - 1, edge.from, state.hand, suffix.gain + Points{edge.gain}, index});
      }
    }
    if (!budget.spend(work)) return End::budget;
    // The sweep may hold the rest; a vector that grows is held twice for a moment.
    if (2 * suffixes.size() * (sizeof(Suffix) + sizeof queue.top()) > pass.memory_bytes / 3)
      return End::memory;
  }
  return End::done;
}

}  // namespace levelmill::cards
