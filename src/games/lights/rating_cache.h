// The ratings that a generator made last. Where levels are scarce, many candidates are repeats, and a
// reasoned rating is most of what one costs.
#pragma once

#include <array>
#include <map>
#include <mutex>

#include "base/digest.h"
#include "games/answer.h"

namespace levelmill::lights {

// For ratings of one depth that depend on the id alone, so that a hit never shows. Safe to share between
// threads.
class RatingCache {
 public:
  template <class Rate>
  Rating get(Digest id, Rate rate) const {
    Shard& shard = shards_[id.high % shards_.size()];
    {
      const std::scoped_lock lock(shard.mutex);
      if (const auto found = shard.ratings.find(id); found != shard.ratings.end()) return found->second;
    }
    const Rating rating = rate();
    const std::scoped_lock lock(shard.mutex);
    if (shard.ratings.size() == kMostInShard) shard.ratings.clear();
    shard.ratings.emplace(id, rating);
    return rating;
  }

 private:
  static constexpr size_t kMostInShard = 256;

  struct Shard {
    std::mutex mutex;
    std::map<Digest, Rating> ratings;
  };

  mutable std::array<Shard, 64> shards_;
};

}  // namespace levelmill::lights
