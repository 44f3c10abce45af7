#include "library/repeats.h"

#include "games/storage.h"

namespace levelmill {

uint64_t count_repeated_ids(const PackReader& pack) {
  constexpr uint64_t kIdsEachPass = 2'000'000;
  constexpr uint64_t kMostPasses = 32;
  uint64_t total = 0;
  for (const SetHeader& set : pack.sets()) total += set.count;
  const uint64_t passes = std::min(total / kIdsEachPass + 1, kMostPasses);
  const Schema ids{Column::bytes_of(std::string(column::kId), sizeof(Digest))};
  uint64_t distinct = 0;
  for (uint64_t pass = 0; pass < passes; ++pass) {
    IdSet seen;
    seen.expect(total / passes);
    for (size_t set = 0; set < pack.sets().size(); ++set) {
      for (size_t chunk = 0; chunk < pack.chunks(set); ++chunk) {
        for_each_id(pack.read_chunk(set, chunk, ids), seen, [&](size_t, Digest id) {
          if (id.low % passes == pass) seen.insert(id);
        });
      }
    }
    distinct += seen.size();
  }
  return total - distinct;
}

}  // namespace levelmill
