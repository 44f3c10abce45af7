// A simulated player who tries every swap in turn, again and again, and makes those that gain.
#pragma once

#include <algorithm>
#include <vector>

#include "games/cards/dealer.h"
#include "games/cards/layout.h"

namespace levelmill::cards {

// `AnyLayout` is a Layout or a LegalLayout.
template <class AnyLayout>
class Swapper {
 public:
  static constexpr int kMostRounds = 12;

  Swapper(const Problem& problem, AnyLayout& layout) : layout_(layout) {
    const int cells = layout.free_cells();
    // Of a long bench, evenly spaced cards stand for the rest.
    const int bench = layout.places() - cells;
    const int stride = std::max(1, bench / (cells + 2 * problem.kinds()));
    swaps_.reserve(cells * (cells / 2 + bench / stride + 1));
    for (int first = 0; first < cells; ++first) {
      for (int second = first + 1; second < layout.places(); second += second < cells ? 1 : stride)
        swaps_.push_back(layout.swap_of(first, second));
    }
  }

  AnyLayout& layout() { return layout_; }
  size_t swaps() const { return swaps_.size(); }
  void shuffle(Dice& dice) { dice.shuffle(swaps_); }

  // Goes on from the layout as it is, and gives how many swaps gained. One who `wanders` also makes swaps
  // that change nothing, for a few rounds. Where the list is longer than `longest_round`, each round takes
  // its next part.
  int climb(int32_t perfect, bool wanders, size_t longest_round) {
    const int level_rounds = wanders ? 3 : 0;
    const size_t length = std::min(swaps_.size(), longest_round);
    int gains = 0;
    size_t refused = 0;  // swaps in a row. Once the whole list is refused, no later round would differ
    for (int round = 0; round < kMostRounds && layout_.score() < perfect; ++round) {
      const int32_t start = layout_.score();
      std::span<const Swap> rest =
          std::span(swaps_).subspan(round * length % (swaps_.size() - length + 1), length);
      while (layout_.score() < perfect) {
        const size_t tries = length == swaps_.size() ? std::min(rest.size(), length - refused) : rest.size();
        const int32_t before = layout_.score();
        const size_t made = layout_.make_first(rest.first(tries), round < level_rounds ? 0 : 1);
        refused += made;
        if (made == tries) break;
        refused = 0;
        gains += layout_.score() > before ? 1 : 0;
        rest = rest.subspan(made + 1);
      }
      if (layout_.score() == start && round + 1 >= level_rounds) break;
    }
    return gains;
  }

 private:
  AnyLayout& layout_;
  std::vector<Swap> swaps_;
};

}  // namespace levelmill::cards
