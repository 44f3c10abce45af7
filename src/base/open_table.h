// Hash tables with open addressing and linear probing. The caller hashes and compares keys, so a key may have
// any shape and lie anywhere. Only a hash's high bits matter.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace levelmill {

// A view of any number of slots, of which at least one is empty. An empty slot equals Slot{}.
template <class Slot>
class OpenTable {
 public:
  explicit OpenTable(std::span<Slot> slots) : slots_(slots) {}

  // Where probing starts: it rises with the hash.
  Slot* home(uint64_t hash) const {
    return slots_.data() + static_cast<size_t>((__uint128_t{hash} * slots_.size()) >> 64);
  }

  // The slot for which matches(slot) holds, or else the empty one where its key belongs.
  template <class Matches>
  Slot& find(uint64_t hash, Matches matches) const {
    Slot* slot = home(hash);
    while (*slot != Slot{} && !matches(*slot)) {
      if (++slot == slots_.data() + slots_.size()) slot = slots_.data();
    }
    return *slot;
  }

 private:
  std::span<Slot> slots_;
};

// Finds items by key, where the caller keeps them in an array of its own.
class IndexTable {
 public:
  // Empties it, and makes room for so many items at half load. It keeps its memory.
  void reset(size_t most_items) { slots_.assign(2 * most_items + 1, 0); }

  // The index of the item for which matches(index) holds. Where there is none, it records and returns
  // `new_index`, at which the caller then puts the item.
  template <class Matches>
  uint32_t find_or_add(uint64_t hash, uint32_t new_index, Matches matches) {
    uint32_t& slot = OpenTable<uint32_t>(slots_).find(hash, [&](uint32_t held) { return matches(held - 1); });
    if (slot == 0) slot = new_index + 1;
    return slot - 1;
  }

 private:
  std::vector<uint32_t> slots_;  // 1 + an index, or 0
};

}  // namespace levelmill
