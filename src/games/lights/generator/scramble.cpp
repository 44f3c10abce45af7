#include "games/lights/generator/scramble.h"

#include <bit>

namespace levelmill::lights {

int draw_length(const Aim& aim, Range pars, bool favour_short, Random& random) {
  pars = pars_of(aim, pars);
  auto span = static_cast<uint64_t>(pars.high - pars.low) + 1;
  if (span == 1) return static_cast<int>(pars.low);
  const bool aims_at_difficulty = aim.difficulty.low > 0 || aim.difficulty.high < 100;
  if ((favour_short || aims_at_difficulty) && random.below(2) == 0)
    span >>= random.below(std::bit_width(span));
  return static_cast<int>(pars.low + static_cast<int64_t>(random.below(span)));
}

Deck::Deck(CellLists moves, int copies) : moves_(std::move(moves)), cards_(moves_.size() * copies) {
  for (size_t move = 0; move < moves_.size(); ++move) {
    for (int copy = 0; copy < copies; ++copy) cards_[move * copies + copy] = static_cast<uint32_t>(move);
    smallest_ = std::min(smallest_, static_cast<int>(moves_[move].size()));
  }
  if (cards_.size() == moves_.cells.size() && copies == 1 && !empty() &&
      std::ranges::max(moves_.cells) < 64) {
    for (const Cell cell : moves_.cells) bits_.push_back(uint64_t{1} << cell);
  }
}

// Floyd's method, which stores nothing. If the cells taken are any k of the first n with equal chance, then
// taking one of the first n + 1, or else the last, makes them any k + 1 of those.
uint64_t Deck::deal_word(int length, Random& random) const {
  // A fraction times a bound gives a draw, and a new fraction that is random enough for a few more.
  constexpr int kFractionBits = 58;
  constexpr size_t kDrawsPerFraction = 8;
  const uint64_t* bits = bits_.data();
  const size_t size = bits_.size();
  uint64_t word = 0;
  for (size_t last = size - std::min<size_t>(length, size); last < size;) {
    uint64_t fraction = random.next();
    for (const size_t end = std::min(last + kDrawsPerFraction, size); last < end; ++last) {
      fraction = fraction % (uint64_t{1} << kFractionBits) * (last + 1);
      const uint64_t bit = bits[fraction >> kFractionBits];
      word |= bit | bits[last] * uint64_t{(word & bit) != 0};
    }
  }
  return word;
}

}  // namespace levelmill::lights
