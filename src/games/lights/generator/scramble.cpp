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

Deck::Deck(CellLists moves, int copies)
    : moves_(std::move(moves)), single_cells_(moves_.size() == moves_.cells.size()) {
  constexpr size_t kBitsUsed = 48;  // of a random word, which keeps any draw's bias under 2^-16
  cards_.reserve(moves_.size() * copies);
  for (size_t move = 0; move < moves_.size(); ++move) {
    for (int copy = 0; copy < copies; ++copy)
      cards_.push_back(single_cells_ ? moves_.cells[move] : static_cast<uint32_t>(move));
    smallest_ = std::min(smallest_, static_cast<int>(moves_[move].size()));
  }
  draws_per_word_ = kBitsUsed / std::bit_width(cards_.size() | 1);
}

}  // namespace levelmill::lights
