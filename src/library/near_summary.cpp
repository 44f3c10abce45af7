#include "library/near_summary.h"

#include <map>

#include "games/storage.h"

namespace levelmill {

std::vector<AtDistance> summarise_near(const PackReader& pack, size_t set) {
  Schema columns = pack.sets()[set].schema;
  std::erase_if(columns, [](const Column& column) {
    return column.name != column::kNearDistance && column.name != column::kNearClosest;
  });
  if (columns.empty()) return {};
  std::map<uint64_t, AtDistance> by_distance;
  for (size_t chunk = 0; chunk < pack.chunks(set); ++chunk) {
    const Rows rows = pack.read_chunk(set, chunk, columns);
    const ColumnSpan<const uint8_t> distances = rows.column(column::kNearDistance);
    const ColumnSpan<const uint8_t> proofs = rows.column(column::kNearClosest);
    for (size_t row = 0; row < rows.size(); ++row) {
      const auto closest = static_cast<Closest>(proofs.number(row));
      if (closest == Closest::no_picture) continue;
      AtDistance& at =
          by_distance.try_emplace(distances.number(row), AtDistance{distances.number(row)}).first->second;
      ++at.levels;
      at.closest_proven = at.closest_proven && closest == Closest::proven;
    }
  }
  std::vector<AtDistance> summary;
  summary.reserve(by_distance.size());
  for (const auto& [distance, at] : by_distance) summary.push_back(at);
  return summary;
}

}  // namespace levelmill
