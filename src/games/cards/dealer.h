// Random layouts, each as likely as any other.
#pragma once

#include <bit>
#include <vector>

#include "base/random.h"
#include "games/cards/problem.h"

namespace levelmill::cards {

// Small random numbers, several from each word.
class Dice {
 public:
  explicit Dice(Digest key) : random_(key) {}

  // From 0 to bound - 1, for a bound of a few thousand at most.
  int below(int bound) {
    if (room_ < kLeastRoom) {
      bits_ = random_.next();
      room_ = UINT64_MAX;
    }
    const __uint128_t product = __uint128_t{bits_} * static_cast<uint64_t>(bound);
    bits_ = static_cast<uint64_t>(product);
    room_ >>= std::bit_width(static_cast<unsigned>(bound));
    return static_cast<int>(product >> 64);
  }
  double fraction() { return static_cast<double>(random_.next() >> 11) * 0x1p-53; }

  template <class Item>
  void shuffle(std::vector<Item>& items) {
    for (int i = static_cast<int>(items.size()); i > 1; --i) std::swap(items[i - 1], items[below(i)]);
  }

 private:
  static constexpr uint64_t kLeastRoom = 1 << 22;
  Random random_;
  uint64_t bits_ = 0;
  uint64_t room_ = 0;  // how many values `bits_` can still stand for
};

class Dealer {
 public:
  explicit Dealer(const Problem& problem);

  // A card for each free seat.
  std::span<const Kind> deal(Dice& dice);

 private:
  // Calls visit(cards, weight) for each number of cards of `kind` on `seats` seats that later kinds fill up,
  // until it returns true.
  template <class Visit>
  void each_share(size_t kind, int seats, Visit visit) const;

  const Problem& problem_;
  std::vector<Kind> cards_;
  // For a long hand, by kind and seats: the layouts of those seats with this kind and later ones, times
  // 4^-seats to stay within a double.
  std::vector<std::vector<double>> layouts_;
};

}  // namespace levelmill::cards
