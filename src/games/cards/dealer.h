// Random layouts, each as likely as any other.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <vector>

#include "base/random.h"
#include "games/cards/problem.h"

namespace levelmill::cards {

// log2(count) * kLogOne, and 0 for none.
int64_t log_of(const Count& count);

// Randomness for many small shuffles.
class Dice {
 public:
  explicit Dice(Digest key) : random_(key) {}

  double fraction() { return static_cast<double>(random_.next() >> 11) * 0x1p-53; }

  uint64_t below(uint64_t bound) { return random_.below(bound); }

  // Each word gives several draws: what a multiplication leaves below the point is random again.
  template <class Item>
  void shuffle(std::vector<Item>& all) {
    Item* const items = all.data();
    for (size_t left = all.size(); left > 1;) {
      uint64_t bits = random_.next();
      const size_t draws = kDraws[std::bit_width(left)];
      for (const size_t last = left - std::min(draws, left - 1); left > last; --left) {
        const __uint128_t product = __uint128_t{bits} * left;
        bits = static_cast<uint64_t>(product);
        std::swap(items[left - 1], items[static_cast<size_t>(product >> 64)]);
      }
    }
  }

 private:
  // By the bits of a draw: how many fit 44 bits.
  static constexpr std::array<uint8_t, 45> kDraws = [] {
    std::array<uint8_t, 45> draws{};
    for (size_t bits = 1; bits < draws.size(); ++bits) draws[bits] = 44 / bits;
    return draws;
  }();

  Random random_;
};

class Dealer {
 public:
  explicit Dealer(const Problem& problem);

  // A card for each free cell.
  std::span<const Kind> deal(Dice& dice);

  // log2 of the number of layouts, times kLogOne. An estimate where deals come from the Markov chain.
  int64_t log_layouts(Dice& dice);

 private:
  // Past so many free cells, the weights of a long hand would not fit a double. Deals then come from a Markov
  // chain that favours no layout, each step of which gives one cell a card from the bench.
  static constexpr size_t kMostWeighedCells = 256;
  bool uses_chain() const { return problem_.long_hand && problem_.free_cells.size() > kMostWeighedCells; }
  void trade_with_bench(Dice& dice, size_t steps);

  // Calls visit(cards, weight) for each number of cards of `kind` on `cells` cells that later kinds fill up,
  // until it returns true.
  template <class Visit>
  void each_share(size_t kind, int cells, Visit visit) const;

  const Problem& problem_;
  std::vector<Kind> cards_;
  std::vector<int> bench_;  // for the chain, by kind
  // For a long hand, by kind and cells: the layouts of those cells with this kind and later ones, times
  // 4^-cells to stay within a double.
  std::vector<std::vector<double>> layouts_;
};

}  // namespace levelmill::cards
