#include "base/id_set.h"

#include <sys/mman.h>

#include <algorithm>

#include "base/error.h"
#include "base/text.h"

namespace levelmill {
namespace {

constexpr size_t kFirstCapacity = 4096;
constexpr size_t kPageSlots = (size_t{2} << 20) / sizeof(Digest);  // one huge page
constexpr uint64_t kLargestStep = 32;

}  // namespace

IdSet::IdSet() { allocate(kFirstCapacity); }

IdSet::~IdSet() { munmap(slots_, capacity_ * sizeof(Digest)); }

bool IdSet::insert_zero() {
  if (has_zero_) return false;
  ++size_;
  return has_zero_ = true;
}

void IdSet::allocate(size_t capacity) {
  void* memory =
      mmap(nullptr, capacity * sizeof(Digest), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) throw SystemError("out of memory for the ids of " + counted(size_, "level"));
  madvise(memory, capacity * sizeof(Digest), MADV_HUGEPAGE);
  slots_ = static_cast<Digest*>(memory);
  capacity_ = capacity;
  limit_ = capacity / 20 * 17;
}

void IdSet::grow() {
  Digest* const old = slots_;
  const size_t old_capacity = capacity_;
  // Steps down from the expected size, so that the last step, which moves the most ids, starts from a small
  // table.
  uint64_t room = expected_;
  while (room > size_ * kLargestStep) room /= kLargestStep / 2;
  allocate(std::max<size_t>(room / 5 * 7, old_capacity / 5 * 7));
  // A table this small lies in small pages, each of which would fault twice if it were read first.
  if (capacity_ < 2 * kPageSlots) std::fill_n(slots_, capacity_, Digest{});
  for (size_t first = 0; first < old_capacity; first += kPageSlots) {
    const size_t end = std::min(first + kPageSlots, old_capacity);
    for (size_t at = first; at < end; ++at) {
      if (old[at] != Digest{}) slot_of(old[at]) = old[at];
    }
    munmap(old + first, (end - first) * sizeof(Digest));
  }
}

}  // namespace levelmill
