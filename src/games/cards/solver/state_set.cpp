#include "games/cards/solver/state_set.h"

#include <algorithm>

#include "base/key_hash.h"

namespace levelmill::cards {

uint32_t StateSet::find_or_add(StateView state, uint32_t number) {
  return index_.find_or_add(hash_words(state.data(), state.size()), number, [&](uint32_t known) {
    const StateView other = (*this)[known];
    return std::equal(state.begin(), state.end(), other.begin(), other.end(), std::equal_to());
  });
}

uint32_t StateSet::number_of(StateView state) {
  if (size() == room_) {
    index_.reset(room_ = std::max<size_t>(16, 4 * room_));
    for (uint32_t known = 0; known < size(); ++known) find_or_add((*this)[known], known);
  }
  const uint32_t number = find_or_add(state, size());
  if (number == size()) {
    words_.insert(words_.end(), state.begin(), state.end());
    starts_.push_back(words_.size());
  }
  return number;
}

void StateSet::clear() {
  words_.clear();
  starts_.resize(1);
  room_ = 0;
}

}  // namespace levelmill::cards
