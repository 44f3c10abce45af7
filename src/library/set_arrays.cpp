#include "library/set_arrays.h"

#include "levels/answer_check.h"
#include "levels/row_arrays.h"
#include "levels/source.h"

namespace levelmill {
namespace {

void replay_unconfirmed(const StoredSet& set, const Rows& rows, uint64_t first,
                        std::span<const uint8_t> confirmed) {
  constexpr size_t kBatchRows = 256;
  std::vector<size_t> left;
  for (size_t row = 0; row < rows.size(); ++row) {
    if (confirmed[row] == 0) left.push_back(row);
  }
  const Source source = [&, next = size_t{0}]() mutable -> std::optional<Batch> {
    if (next == left.size()) return std::nullopt;
    const std::span<const size_t> some =
        std::span(left).subspan(next, std::min(kBatchRows, left.size() - next));
    next += some.size();
    return Batch{some.size(), [&set, &rows, first, some](size_t i) {
                   return set.record({rows, some[i]}, first + some[i]);
                 }};
  };
  for_each_batch(source, [](const Batch& batch) {
    for (size_t i = 0; i < batch.size; ++i) check_stored_solution(batch.record(i));
    return [] {};
  });
}

}  // namespace

std::vector<FrameArrays> read_arrays(const StoredSet& set, SetAudit& audit, const Rows& rows,
                                     uint64_t first) {
  replay_unconfirmed(set, rows, first, audit.confirm(rows));
  std::vector<FrameArrays> runs;
  for (size_t start = 0, end = 0; start < rows.size(); start = end) {
    end = end_of_frame(rows, start);
    const std::shared_ptr<const Level> frame = set.frame(rows.column(column::kFrame).number(start));
    runs.push_back({frame, arrays_of(set.game(), *frame, rows, start, end - start)});
  }
  return runs;
}

}  // namespace levelmill
