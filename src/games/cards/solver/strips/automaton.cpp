#include "games/cards/solver/strips/automaton.h"

#include <utility>

namespace levelmill::cards {

std::optional<Diagram> Unroller::unroll(const Automaton& automaton, uint64_t max_words, Budget& budget) {
  constexpr uint64_t kWordsAnArc = 4;  // besides its state
  constexpr uint64_t kCheckEvery = 1 << 16;
  const uint64_t words_in_memory = std::max(max_words, budget.limits().memory_bytes / 8);
  const std::span<const Step> scope = automaton.scope();
  const size_t length = automaton.start().size();
  Diagram diagram(kinds_);
  diagram.arc_starts.reserve(scope.size() * kinds_ + 1);
  before_.clear();
  before_.number_of(automaton.start());
  uint64_t words = 0;
  uint64_t paid = 0;
  for (size_t layer = 0; layer < scope.size(); ++layer, std::swap(before_, after_)) {
    const uint64_t words_before = words;
    after_.clear();
    for (int kind = 0; kind < kinds_; ++kind, diagram.end_kind()) {
      for (uint32_t from = 0; from < before_.size() && contains(domains_[scope[layer]], kind); ++from) {
        next_.clear();
        automaton.read(layer, before_[from], kind, next_);
        for (size_t at = 0; at < next_.words.size(); at += length) {
          const uint32_t to = after_.number_of(StateView(next_.words).subspan(at, length));
          diagram.arcs.push_back({from, to, in_units(next_.gain)});
        }
        words += next_.words.size() + next_.work + kWordsAnArc;
        if (words > max_words || next_.gave_up) return std::nullopt;
        if (words - paid <= kCheckEvery) continue;
        if (!budget.spend(words - std::exchange(paid, words)) || !budget.fits(words, words_in_memory))
          return std::nullopt;
      }
    }
    diagram.end_layer(scope[layer], after_.size());
    // Most of the later layers will be as wide as this one.
    if ((words - words_before) * (scope.size() - layer) / 2 > max_words) return std::nullopt;
  }
  budget.spend(words - paid);
  return diagram;
}

}  // namespace levelmill::cards
