#include "library/repeats.h"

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
    for (int shift = 0; shift < 30; shift += 6) bits |= uint64_t{1} << (id.low >> shift) % 64;
    uint64_t& word = words_[word_of(id)];
    return (std::exchange(word, word | bits) & bits) == bits;
  }

 private:
  static constexpr uint64_t kIdsEachWord = 4;
  size_t word_of(Digest id) const { return (id.high >> 32) * words_.size() >> 32; }

  std::vector<uint64_t> words_;
};

// Calls visit() with each chunk's ids, as far as they belong to this one of so many passes.
template <class Visit>
void for_each_chunk_of_ids(const PackReader& pack, uint64_t pass, uint64_t passes, Visit visit) {
  const Schema schema{Column::bytes_of(std::string(column::kId), sizeof(Digest))};
  std::vector<Digest> ids;
  for (size_t set = 0; set < pack.sets().size(); ++set) {
    for (size_t chunk = 0; chunk < pack.chunks(set); ++chunk) {
      const Rows rows = pack.read_chunk(set, chunk, schema);
      const ColumnSpan<const uint8_t> stored = rows.column(column::kId);
      ids.resize(rows.size());
      size_t kept = 0;
      for (size_t row = 0; row < rows.size(); ++row) {
        const Digest id = ids[kept] = id_at(stored, row);
        kept += (id.low >> 32) * passes >> 32 == pass;
      }
      visit(std::span<const Digest>(ids).first(kept));
    }
  }
}

}  // namespace

// Every id that occurs twice is a suspect, so the repeats are the suspects' rows less their number.
uint64_t count_repeated_ids(const PackReader& pack) {
  constexpr uint64_t kIdsEachPass = 24'000'000;
  constexpr uint64_t kMostPasses = 32;
  constexpr size_t kAhead = 32;
  uint64_t total = 0;
  for (const SetHeader& set : pack.sets()) total += set.count;
  const uint64_t passes = std::min(total / kIdsEachPass + 1, kMostPasses);
  uint64_t repeats = 0;
  for (uint64_t pass = 0; pass < passes; ++pass) {
    IdFilter filter(total / passes);
    IdSet suspects;
    for_each_chunk_of_ids(pack, pass, passes, [&](std::span<const Digest> ids) {
      for (size_t i = 0; i < ids.size(); ++i) {
        if (i + kAhead < ids.size()) filter.prefetch(ids[i + kAhead]);
        if (filter.add(ids[i])) suspects.insert(ids[i]);
      }
    });
    if (suspects.size() == 0) continue;
    uint64_t rows = 0;
    for_each_chunk_of_ids(pack, pass, passes, [&](std::span<const Digest> ids) {
      rows += std::ranges::count_if(ids, [&](Digest id) { return suspects.contains(id); });
    });
    repeats += rows - suspects.size();
  }
  return repeats;
}

}  // namespace levelmill
