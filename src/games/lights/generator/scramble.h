// Drawing scrambles: how long they are, and which moves they make.
#pragma once

#include <algorithm>
#include <vector>

#include "games/generator.h"
#include "games/lights/cell_lists.h"

namespace levelmill::lights {

// The pars of `pars` that an aim asks for; all of them where it asks for none.
inline Range pars_of(const Aim& aim, Range pars) {
  return aim.score.within(pars).empty() ? pars : aim.score.within(pars);
}

// A scramble length for an aim. Par never passes it, and often equals it. With `favour_short`, or an aim at
// some difficulty, half the draws give each doubling the same chance, since a large board's easy levels are
// all short.
int draw_length(const Aim& aim, Range pars, bool favour_short, Random& random);

// The moves of a scramble, each in it up to `copies` times.
class Deck {
 public:
  Deck() = default;
  Deck(CellLists moves, int copies);

  bool empty() const { return cards_.empty(); }

  // Calls press(cell) for the cells of random moves: `length` of them, or as near as the moves' sizes allow.
  // It is a Fisher-Yates shuffle cut short, so moves of one size are all equally likely.
  template <class Press>
  void deal(int length, Random& random, Press press) {
    uint32_t* cards = cards_.data();
    const size_t size = cards_.size();
    // The high word of a product is one draw, and the low word is random enough for the next few.
    uint64_t entropy = 0;
    size_t fresh_until = 0;
    const auto card = [&](size_t dealt) {
      if (dealt == fresh_until) {
        entropy = random.next();
        fresh_until += draws_per_word_;
      }
      const __uint128_t product = __uint128_t{entropy} * (size - dealt);
      entropy = static_cast<uint64_t>(product);
      std::swap(cards[dealt], cards[dealt + static_cast<size_t>(product >> 64)]);
      return cards[dealt];
    };
    if (single_cells_) {
      for (size_t dealt = 0; dealt < std::min<size_t>(length, size); ++dealt)
        press(static_cast<Cell>(card(dealt)));
      return;
    }
    int left = length;
    for (size_t dealt = 0; dealt < size && left >= smallest_; ++dealt) {
      const std::span<const Cell> move = moves_[card(dealt)];
      if (static_cast<int>(move.size()) > left) continue;
      left -= static_cast<int>(move.size());
      std::ranges::for_each(move, press);
    }
    if (left == length) std::ranges::for_each(moves_[random.pick(cards_)], press);
  }

 private:
  CellLists moves_;
  bool single_cells_ = true;
  std::vector<uint32_t> cards_;  // each a move's index or, where all are single cells, its cell
  int smallest_ = kMaxCells;
  size_t draws_per_word_ = 1;
};

}  // namespace levelmill::lights
