// The ids that a job may not use again: the excluded ones, and those of its own levels so far.
#pragma once

#include <array>
#include <bit>
#include <cstring>
#include <memory>
#include <vector>

#include "base/sharded_ids.h"
#include "mill/job.h"

namespace levelmill {

// A set that keeps 31 bits of each id, in a cache line that other bits choose. It never calls an id new that
// it was given before. It calls a new id old about once in 2 * 10^8 times, whatever order the ids came in.
class FingerprintSet {
 public:
  explicit FingerprintSet(uint64_t most_ids);
  FingerprintSet(const FingerprintSet&) = delete;
  FingerprintSet& operator=(const FingerprintSet&) = delete;
  ~FingerprintSet();

  // Whether it is new.
  bool insert(Digest id) {
    Bucket& bucket = bucket_of(id);
    const uint32_t print = fingerprint(id);
    if (holds(bucket, print)) return false;
    if (bucket.back() == kBucketIds) [[unlikely]]
      return overflow_.insert(overflow_key(id));
    bucket[bucket.back()++] = print;
    return true;
  }
  bool contains(Digest id) const {
    const Bucket& bucket = bucket_of(id);
    return holds(bucket, fingerprint(id)) ||
           (bucket.back() == kBucketIds && overflow_.contains(overflow_key(id)));
  }
  // Into the second-level cache, which can wait for more lines at once than the first. GCC drops a call that
  // does nothing but prefetch, unless it is inlined first.
  [[gnu::always_inline]] void prefetch(Digest id) const { __builtin_prefetch(&bucket_of(id), 0, 2); }

 private:
  // Fingerprints, then zeros, and last their number. A fingerprint's top bit tells it from both.
  static constexpr uint32_t kBucketIds = 15;
  using Bucket = std::array<uint32_t, kBucketIds + 1>;

  static uint32_t fingerprint(Digest id) { return static_cast<uint32_t>(id.low >> 16) | 1U << 31; }
  static bool holds(const Bucket& bucket, uint32_t print) {
    using Four [[gnu::vector_size(16)]] = uint32_t;
    const auto four = [&](size_t first) {
      Four held;
      std::memcpy(&held, &bucket[first], sizeof held);
      return held == print;
    };
    const auto matches = std::bit_cast<std::array<uint64_t, 2>>(four(0) | four(4) | four(8) | four(12));
    return (matches[0] | matches[1]) != 0;
  }
  Bucket& bucket_of(Digest id) const { return buckets_[(__uint128_t{id.high} * size_) >> 64]; }
  // From the bucket and the fingerprint alone, so that it does not matter which ids overflow.
  Digest overflow_key(Digest id) const {
    return {static_cast<uint64_t>(&bucket_of(id) - buckets_), uint64_t{fingerprint(id)} << 33};
  }

  Bucket* buckets_;
  size_t size_;
  IdSet overflow_;
};

// In shards, which different threads may use at once.
//
// Ids are kept whole wherever a set of the job could be enumerated, since `exhausted` needs every answer to
// be exact. In a large job that can only sample, they are kept as fingerprints, in a quarter of the memory.
class TakenIds {
 public:
  static constexpr size_t kShards = ShardedIds::kShards;
  static size_t shard_of(Digest id) { return ShardedIds::shard_of(id); }

  class alignas(64) Shard {
   public:
    // Whether it is new.
    bool insert(Digest id) {
      if (excluded_ != nullptr && excluded_->contains(id)) return false;
      return fingerprints_ ? fingerprints_->insert(id) : insert_whole(id);
    }
    bool contains(Digest id) const {
      return (excluded_ != nullptr && excluded_->contains(id)) ||
             (fingerprints_ ? fingerprints_->contains(id) : whole_->contains(id));
    }
    [[gnu::always_inline]] void prefetch(Digest id) const {
      if (excluded_ != nullptr) excluded_->prefetch(id);
      fingerprints_ ? fingerprints_->prefetch(id) : whole_->prefetch(id);
    }
    // Where they are all that it holds, they can stand in for it. Else null.
    FingerprintSet* bare_fingerprints() { return excluded_ == nullptr ? fingerprints_.get() : nullptr; }

   private:
    friend class TakenIds;
    bool insert_whole(Digest id);

    const IdSet* excluded_ = nullptr;
    std::unique_ptr<IdSet> whole_ = std::make_unique<IdSet>();
    std::unique_ptr<FingerprintSet> fingerprints_;
    // Where fingerprints are to come: how many. The first ids are listed until they show that the job is
    // likely to need that memory.
    uint64_t most_fingerprints_ = 0;
    std::vector<Digest> first_ids_;
  };

  // `excluded` outlives it, and does not change.
  TakenIds(const Job& job, const ShardedIds& excluded);

  // So many more ids are likely to come.
  void expect(uint64_t more);
  // On all cores.
  void insert_all(std::span<const IdsByShard> parts);
  Shard& shard(size_t index) { return shards_[index]; }
  bool insert(Digest id) { return shards_[shard_of(id)].insert(id); }
  bool contains(Digest id) const { return shards_[shard_of(id)].contains(id); }

 private:
  std::array<Shard, kShards> shards_;
};

}  // namespace levelmill
