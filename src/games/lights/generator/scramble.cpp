#include "games/lights/generator/scramble.h"

#include <bit>

namespace levelmill::lights {

int draw_length(Range pars, bool favour_short, Random& random) {
  auto span = static_cast<uint64_t>(pars.high - pars.low) + 1;
  if (favour_short && random.below(2) == 0) span >>= random.below(std::bit_width(span));
  return static_cast<int>(pars.low + static_cast<int64_t>(random.below(span)));
}

Deck::Deck(CellLists moves, int copies) : moves_(std::move(moves)) {
  cards_.reserve(moves_.size() * copies);
  for (size_t move = 0; move < moves_.size(); ++move) {
    cards_.insert(cards_.end(), copies, static_cast<uint32_t>(move));
    smallest_ = std::min(smallest_, static_cast<int>(moves_[move].size()));
  }
}

}  // namespace levelmill::lights
