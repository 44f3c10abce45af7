#include "games/cards/solver/strips/automaton.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace levelmill::cards {

uint32_t StateSet::find_or_add(StateView state, uint32_t number) {
  constexpr uint64_t kOdd = 0x9E3779B97F4A7C15;
  uint64_t hash = 1;
  for (const int64_t word : state) hash = (std::rotl(hash, 29) + word) * kOdd;
  return index_.find_or_add(hash, number, [&](uint32_t known) {
    const StateView other = (*this)[known];
    return std::equal(state.begin(), state.end(), other.begin(), other.end(), std::equal_to());
  });
}

uint32_t StateSet::number_of(StateView state) {
  if (size() == room_) {
    index_.reset(room_ = std::max<size_t>(16, 4 * room_));
    for (uint32_t known = 0; known < size(); ++known) find_or_add((*this)[known], known);
  }
  const uint32_t number = find_or_add(state, size());
  if (number == size()) {
    words_.insert(words_.end(), state.begin(), state.end());
    starts_.push_back(words_.size());
  }
  return number;
}

void StateSet::clear() {
  words_.clear();
  starts_.resize(1);
  room_ = 0;
}

std::optional<Diagram> Unroller::unroll(const Automaton& automaton, uint64_t max_words, Budget& budget) {
  constexpr uint64_t kWordsAnArc = 4;  // besides its state
  constexpr uint64_t kCheckEvery = 1 << 16;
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
        next_.words.clear();
        next_.gain = {};
        automaton.read(layer, before_[from], kind, next_);
        for (size_t at = 0; at < next_.words.size(); at += length) {
          const uint32_t to = after_.number_of(StateView(next_.words).subspan(at, length));
          diagram.arcs.push_back({from, to, in_units(next_.gain)});
        }
        words += next_.words.size() + kWordsAnArc;
        if (words > max_words) return std::nullopt;
        if (words - paid > kCheckEvery && !budget.spend(words - std::exchange(paid, words)))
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
