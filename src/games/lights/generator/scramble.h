// Drawing scrambles: how long they are, and which moves they make.
#pragma once

#include <algorithm>
#include <vector>

#include "games/generator.h"
#include "games/lights/cell_lists.h"

namespace levelmill::lights {

// A scramble length within `pars`. Par seldom passes it, and often equals it. With `favour_short`, half the
// draws give each doubling of the length the same chance, since a large board's easy levels are all short.
int draw_length(Range pars, bool favour_short, Random& random);

// The moves of a scramble, each in it up to `copies` times.
class Deck {
 public:
  Deck(CellLists moves, int copies);

  bool empty() const { return cards_.empty(); }

  // Calls press(cell) for the cells of random moves: `length` of them, or as near as the moves' sizes allow.
  template <class Press>
  void deal(int length, Random& random, Press press) {
    int left = length;
    for (size_t dealt = 0; dealt < cards_.size() && left >= smallest_; ++dealt) {
      std::swap(cards_[dealt], cards_[dealt + random.below(cards_.size() - dealt)]);
      const std::span<const Cell> move = moves_[cards_[dealt]];
      if (static_cast<int>(move.size()) > left) continue;
      left -= static_cast<int>(move.size());
      for (const Cell cell : move) press(cell);
    }
    if (left == length) std::ranges::for_each(moves_[random.pick(cards_)], press);
  }

 private:
  CellLists moves_;
  std::vector<uint32_t> cards_;
  int smallest_ = kMaxCells;
};

}  // namespace levelmill::lights
