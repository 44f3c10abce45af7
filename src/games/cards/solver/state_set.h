// The states of an automaton, each a few words.
#pragma once

#include <span>
#include <vector>

#include "base/open_table.h"

namespace levelmill::cards {

using StateView = std::span<const int64_t>;

// Numbers states in the order in which they first come.
class StateSet {
 public:
  uint32_t number_of(StateView state);
  void clear();

  uint32_t size() const { return starts_.size() - 1; }
  // Until the next number_of().
  StateView operator[](uint32_t number) const {
    return {words_.data() + starts_[number], words_.data() + starts_[number + 1]};
  }
  uint64_t bytes() const { return 2 * sizeof(int64_t) * (words_.size() + 3 * starts_.size()); }

 private:
  uint32_t find_or_add(StateView state, uint32_t number);

  std::vector<int64_t> words_;
  std::vector<size_t> starts_{0};
  IndexTable index_;
  size_t room_ = 0;
};

}  // namespace levelmill::cards
