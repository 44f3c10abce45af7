// Random layouts, each as likely as any other.
#pragma once

#include <bit>
#include <vector>

#include "base/random.h"
#include "games/cards/problem.h"

namespace levelmill::cards {

// Randomness for many small shuffles.
class Dice {
 public:
  explicit Dice(Digest key) : random_(key) {}

  double fraction() { return static_cast<double>(random_.next() >> 11) * 0x1p-53; }

  // Each word gives several draws: what a multiplication leaves below the point is random again.
  template <class Item>
  void shuffle(std::vector<Item>& all) {
    constexpr int kBitsToUse = 44;
    Item* const items = all.data();
    for (size_t left = all.size(); left > 1;) {
      uint64_t bits = random_.next();
      const int draws = kBitsToUse / static_cast<int>(std::bit_width(left));
      for (int draw = 0; draw < draws && left > 1; ++draw, --left) {
        const __uint128_t product = __uint128_t{bits} * left;
        bits = static_cast<uint64_t>(product);
        std::swap(items[left - 1], items[static_cast<size_t>(product >> 64)]);
      }
    }
  }

 private:
  Random random_;
};

class Dealer {
 public:
  explicit Dealer(const Problem& problem);

  // A card for each free cell.
  std::span<const Kind> deal(Dice& dice);

 private:
  // Calls visit(cards, weight) for each number of cards of `kind` on `cells` cells that later kinds fill up,
  // until it returns true.
  template <class Visit>
  void each_share(size_t kind, int cells, Visit visit) const;

  const Problem& problem_;
  std::vector<Kind> cards_;
  // For a long hand, by kind and cells: the layouts of those cells with this kind and later ones, times
  // 4^-cells to stay within a double.
  std::vector<std::vector<double>> layouts_;
};

}  // namespace levelmill::cards
