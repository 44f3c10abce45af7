#include "games/cards/dealer.h"

#include <algorithm>

namespace levelmill::cards {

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

std::span<const Kind> Dealer::deal(Dice& dice) {
  if (problem_.long_hand) {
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
