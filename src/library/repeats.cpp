#include "library/repeats.h"

#include "base/serial_time.h"
#include "games/storage.h"

namespace levelmill {
namespace {

// A Bloom filter that sets five bits of one word for each id.
class IdFilter {
 public:
  explicit IdFilter(uint64_t ids) : words_(ids / kIdsEachWord + 1) {}

  void prefetch(Digest id) const { __builtin_prefetch(&words_[word_of(id)], 1); }
  // True for every id that was added before, and for about one other in 500.
  bool add(Digest id) {
    uint64_t bits = 0;
    // The lowest bits chose the shard.
    for (int shift = 4; shift < 34; shift += 6) bits |= uint64_t{1} << (id.low >> shift) % 64;
    uint64_t& word = words_[word_of(id)];
    return (std::exchange(word, word | bits) & bits) == bits;
  }

 private:
  static constexpr uint64_t kIdsEachWord = 4;
  size_t word_of(Digest id) const { return (id.high >> 32) * words_.size() >> 32; }

  std::vector<uint64_t> words_;
};

// The search among the ids of one shard. Every id that occurs twice is a suspect, so the repeats are the
// suspects' rows less their number.
struct alignas(64) Search {
  std::optional<IdFilter> filter;
  IdSet suspects;
  uint64_t suspect_rows = 0;
};

// Calls visit(search, ids) with all the ids that belong to this one of so many passes, shards side by side.
template <class Visit>
void visit_ids(const PackReader& pack, uint64_t pass, uint64_t passes, std::span<Search> searches,
               Visit visit) {
  const Schema schema{Column::bytes_of(std::string(column::kId), sizeof(Digest))};
  for (size_t set = 0; set < pack.sets().size(); ++set) {
    const auto read = [&](size_t chunk) {
      IdsByShard ids = ids_by_shard(pack.read_chunk(set, chunk, schema));
      if (passes == 1) return ids;
      for (std::vector<Digest>& shard : ids)
        std::erase_if(shard, [&](Digest id) { return (id.low >> 32) * passes >> 32 != pass; });
      return ids;
    };
    make_in_waves(pack.chunks(set), read, [&](std::span<const IdsByShard> wave) {
      share_among_cores(searches.size(), [&](size_t shard) {
        for (const IdsByShard& ids : wave) visit(searches[shard], ids[shard]);
      });
    });
  }
}

}  // namespace

uint64_t count_repeated_ids(const PackReader& pack) {
  constexpr uint64_t kIdsEachPass = 24'000'000;
  constexpr uint64_t kMostPasses = 32;
  uint64_t total = 0;
  for (const SetHeader& set : pack.sets()) total += set.count;
  const uint64_t passes = std::min(total / kIdsEachPass + 1, kMostPasses);
  uint64_t repeats = 0;
  for (uint64_t pass = 0; pass < passes; ++pass) {
    std::array<Search, ShardedIds::kShards> searches;
    for (Search& search : searches) search.filter.emplace(total / passes / searches.size());
    visit_ids(pack, pass, passes, searches, [](Search& search, std::span<const Digest> ids) {
      for_each_prefetched(ids, *search.filter, [&](Digest id) {
        if (search.filter->add(id)) search.suspects.insert(id);
      });
    });
    if (std::ranges::all_of(searches, [](const Search& search) { return search.suspects.size() == 0; }))
      continue;
    visit_ids(pack, pass, passes, searches, [](Search& search, std::span<const Digest> ids) {
      search.suspect_rows +=
          std::ranges::count_if(ids, [&](Digest id) { return search.suspects.contains(id); });
    });
    for (const Search& search : searches) repeats += search.suspect_rows - search.suspects.size();
  }
  return repeats;
}

}  // namespace levelmill
