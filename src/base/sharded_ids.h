#pragma once

#include <array>
#include <span>
#include <vector>

#include "base/id_set.h"

namespace levelmill {

// A set of whole ids in shards, which different threads may fill at once.
class ShardedIds {
 public:
  static constexpr size_t kShards = 16;
  static size_t shard_of(Digest id) { return id.low % kShards; }

  IdSet& shard(size_t index) { return shards_[index].ids; }
  const IdSet& shard(size_t index) const { return shards_[index].ids; }

  // Whether it is new.
  bool insert(Digest id) { return shard(shard_of(id)).insert(id); }
  uint64_t size() const {
    uint64_t total = 0;
    for (const Shard& each : shards_) total += each.ids.size();
    return total;
  }

 private:
  struct alignas(64) Shard {
    IdSet ids;
  };
  std::array<Shard, kShards> shards_;
};

using IdsByShard = std::array<std::vector<Digest>, ShardedIds::kShards>;

// Calls visit(id) for each, having prefetched its place in `table`.
template <class Table, class Visit>
void for_each_prefetched(std::span<const Digest> ids, const Table& table, Visit visit) {
  for (size_t i = 0; i < ids.size(); ++i) {
    if (i + IdSet::kLookAhead < ids.size()) table.prefetch(ids[i + IdSet::kLookAhead]);
    visit(ids[i]);
  }
}

}  // namespace levelmill
