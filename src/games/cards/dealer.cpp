#include "games/cards/dealer.h"

#include <algorithm>

#include "base/fixed_log.h"

namespace levelmill::cards {

int64_t log_of(const Count& count) {
  const std::span<const uint64_t> words = count.words();
  if (words.size() <= 1) return fixed_log2(words.empty() ? 1 : words[0]);
  const int spare = std::countl_zero(words.back());
  const uint64_t top = words.back() << spare | words[words.size() - 2] >> 1 >> (63 - spare);
  return fixed_log2(top) + static_cast<int64_t>(count.bits() - 64) * kLogOne;
}

template <class Visit>
void Dealer::each_share(size_t kind, int cells, Visit visit) const {
  double choices = 1;
  for (int cards = 0; cards <= std::min(cells, problem_.stock[kind]); ++cards) {
    if (visit(cards, choices * layouts_[kind + 1][cells - cards])) return;
    choices *= static_cast<double>(cells - cards) / (4 * (cards + 1));
  }
}

Dealer::Dealer(const Problem& problem) : problem_(problem) {
  if (!problem.long_hand) {
    for (int kind = 0; kind < problem.kinds(); ++kind) cards_.insert(cards_.end(), problem.stock[kind], kind);
    return;
  }
  if (uses_chain()) {
    // The chain starts near its mean: with the kinds as even as the stock allows.
    bench_ = problem.stock;
    for (int kind = 0; cards_.size() < problem.free_cells.size(); kind = (kind + 1) % problem.kinds()) {
      if (bench_[kind] == 0) continue;
      --bench_[kind];
      cards_.push_back(kind);
    }
    return;
  }
  const int free = static_cast<int>(problem.free_cells.size());
  layouts_.assign(problem.kinds() + 1, std::vector<double>(free + 1));
  layouts_.back()[0] = 1;
  for (size_t kind = problem.kinds(); kind-- > 0;) {
    for (int cells = 0; cells <= free; ++cells) {
      each_share(kind, cells, [&](int, double weight) {
        layouts_[kind][cells] += weight;
        return false;
      });
    }
  }
}

void Dealer::trade_with_bench(Dice& dice, size_t steps) {
  for (; steps > 0; --steps) {
    Kind& card = cards_[dice.below(cards_.size())];
    const auto kind = static_cast<Kind>(dice.below(bench_.size()));
    if (bench_[kind] == 0) continue;
    --bench_[kind];
    ++bench_[card];
    card = kind;
  }
}

int64_t Dealer::log_layouts(Dice& dice) {
  if (!uses_chain()) return log_of(problem_.layouts());
  // The orders of one usual choice of cards are nearly all the bits.
  int64_t log = 0;
  std::array<uint64_t, kSubjects> placed{};
  uint64_t cells = 0;
  for (const Kind kind : deal(dice)) log += fixed_log2(++cells) - fixed_log2(++placed[kind]);
  return log;
}

std::span<const Kind> Dealer::deal(Dice& dice) {
  if (uses_chain()) {
    trade_with_bench(dice, 2 * cards_.size());
  } else if (problem_.long_hand) {
    // Drawing from a shuffled hand would favour the kinds that it has most of.
    cards_.clear();
    for (int kind = 0; kind < problem_.kinds(); ++kind) {
      const int cells = static_cast<int>(problem_.free_cells.size() - cards_.size());
      double drawn = dice.fraction() * layouts_[kind][cells];
      int taken = 0;
      each_share(kind, cells, [&](int cards, double weight) {
        if (weight > 0) taken = cards;
        return (drawn -= weight) < 0;
      });
      cards_.insert(cards_.end(), taken, kind);
    }
  }
  dice.shuffle(cards_);
  return cards_;
}

}  // namespace levelmill::cards
