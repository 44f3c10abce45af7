// The pars that a small two-state part was last asked for. Around monsters, the same few needs keep coming
// back.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <optional>
#include <vector>

namespace levelmill::lights {

// Safe to share between threads: an entry is one word, of the whole key, par + 1 and the work.
class ParCache {
 public:
  static constexpr size_t kMostCells = 32;
  static constexpr uint64_t kMostWork = (1 << 24) - 1;

  struct Entry {
    int par = 0;        // at most kMostCells
    uint64_t work = 0;  // of its proof, to be charged again, so that a budget never sees the cache
  };

  explicit ParCache(size_t cells) : slots_(size_t{1} << std::min(cells + 1, kMostSlotBits)) {}

  // `needs` has a bit for each cell.
  std::optional<Entry> find(uint32_t needs) const {
    const uint64_t word = slot(needs).load(std::memory_order_relaxed);
    if (word == 0 || word >> 32 != needs) return std::nullopt;
    return Entry{static_cast<int>(word >> 24 & 0xFF) - 1, word & kMostWork};
  }

  void add(uint32_t needs, Entry entry) const {
    if (entry.work > kMostWork) return;
    slot(needs).store(uint64_t{needs} << 32 | static_cast<uint64_t>(entry.par + 1) << 24 | entry.work,
                      std::memory_order_relaxed);
  }

 private:
  static constexpr size_t kMostSlotBits = 9;

  std::atomic<uint64_t>& slot(uint32_t needs) const {
    return slots_[(needs * 0x9E3779B97F4A7C15 >> 32) * slots_.size() >> 32];
  }

  mutable std::vector<std::atomic<uint64_t>> slots_;
};

}  // namespace levelmill::lights
