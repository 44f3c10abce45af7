#pragma once

#include <cstddef>
#include <cstdint>

#include "base/digest.h"
#include "base/open_table.h"

namespace levelmill {

// A set of whole 128-bit ids, in 19 to 27 bytes each beyond what expect() reserves ahead.
//
// Linear probing from a slot in proportion to the id's high half keeps the table nearly sorted. So growing is
// one sequential pass that frees the old table as it fills the new, and the two never stand side by side.
class IdSet {
 public:
  IdSet();
  IdSet(const IdSet&) = delete;
  IdSet& operator=(const IdSet&) = delete;
  ~IdSet();

  uint64_t size() const { return size_; }
  // How many ids it is likely to hold in the end. It grows toward that in large steps, as they do arrive.
  void expect(uint64_t total) { expected_ = total; }

  // Whether it is new.
  bool insert(Digest id) {
    if (size_ >= limit_) grow();
    if (id == Digest{}) return insert_zero();
    Digest& slot = slot_of(id);
    if (slot == id) return false;
    slot = id;
    ++size_;
    return true;
  }
  bool contains(Digest id) const { return id == Digest{} ? has_zero_ : slot_of(id) == id; }

  // Call it about kLookAhead ids before the look-up, which otherwise waits for memory.
  static constexpr size_t kLookAhead = 32;
  void prefetch(Digest id) const {
    const Digest* slot = table().home(id.high);
    __builtin_prefetch(slot, 1);
    __builtin_prefetch(slot + 3, 1);
  }

 private:
  OpenTable<Digest> table() const { return OpenTable<Digest>({slots_, capacity_}); }
  // The id's slot, or the empty one where it belongs.
  Digest& slot_of(Digest id) const {
    return table().find(id.high, [id](const Digest& held) { return held == id; });
  }
  bool insert_zero();
  void allocate(size_t capacity);
  void grow();

  Digest* slots_ = nullptr;  // all zero where empty
  size_t capacity_ = 0;
  uint64_t size_ = 0;
  uint64_t limit_ = 0;
  uint64_t expected_ = 0;
  bool has_zero_ = false;
};

}  // namespace levelmill
