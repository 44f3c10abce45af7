#include "mill/taken_ids.h"

#include <sys/mman.h>

#include <utility>

#include "base/error.h"
#include "base/serial_time.h"
#include "base/text.h"

namespace levelmill {
namespace {

constexpr uint64_t kFewestFingerprints = 1 << 20;  // in a job
constexpr uint64_t kFirstIdsOneIn = 64;
constexpr uint64_t kIdsForEachBucket = 10;  // then about one id in a hundred overflows
constexpr size_t kHugePageBytes = 2 << 20;

}  // namespace

FingerprintSet::FingerprintSet(uint64_t most_ids) : size_(most_ids / kIdsForEachBucket + 1) {
  constexpr size_t kPageBuckets = kHugePageBytes / sizeof(Bucket);
  if (size_ > kPageBuckets / 2) size_ = (size_ + kPageBuckets - 1) / kPageBuckets * kPageBuckets;
  const size_t bytes = size_ * sizeof(Bucket);
  void* memory = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED)
    throw SystemError("out of memory for the ids of " + counted(most_ids * TakenIds::kShards, "level"));
  madvise(memory, bytes, MADV_HUGEPAGE);
  buckets_ = static_cast<Bucket*>(memory);
  // A page that is read before it is written faults twice, and may end up as small pages.
  for (size_t bucket = 0; bucket < size_; bucket += kPageBuckets) buckets_[bucket].back() = 0;
}

FingerprintSet::~FingerprintSet() { munmap(buckets_, size_ * sizeof(Bucket)); }

bool TakenIds::Shard::insert_whole(Digest id) {
  if (!whole_->insert(id)) return false;
  if (most_fingerprints_ == 0) return true;
  first_ids_.push_back(id);
  if (first_ids_.size() < most_fingerprints_ / kFirstIdsOneIn) return true;
  fingerprints_ = std::make_unique<FingerprintSet>(most_fingerprints_);
  for (const Digest first : std::exchange(first_ids_, {})) fingerprints_->insert(first);
  whole_.reset();
  return true;
}

TakenIds::TakenIds(const Job& job, const ShardedIds& excluded) {
  uint64_t levels = 0;
  bool only_samples = true;
  for (const auto& set : job.sets) {
    only_samples = only_samples && !set->plan().enumeration_blocks && !set->plan().nearest_first;
    levels += set->request.count.value_or(0);
  }
  for (size_t index = 0; index < kShards; ++index) {
    Shard& shard = shards_[index];
    if (excluded.shard(index).size() > 0) shard.excluded_ = &excluded.shard(index);
    if (only_samples && levels >= kFewestFingerprints) shard.most_fingerprints_ = levels / kShards;
  }
}

void TakenIds::insert_all(std::span<const IdsByShard> parts) {
  share_among_cores(kShards, [&](size_t index) {
    Shard& shard = shards_[index];
    for (const IdsByShard& part : parts)
      for_each_prefetched(part[index], shard, [&](Digest id) { shard.insert(id); });
  });
}

void TakenIds::expect(uint64_t more) {
  for (Shard& shard : shards_) {
    if (!shard.whole_) continue;
    shard.whole_->expect(shard.most_fingerprints_ == 0 ? shard.whole_->size() + more / kShards
                                                       : shard.most_fingerprints_ / kFirstIdsOneIn);
  }
}

}  // namespace levelmill
