#include "library/set_audit.h"

#include <tbb/parallel_for.h>

#include "games/bulk.h"
#include "games/registry.h"

namespace levelmill {
namespace {

constexpr size_t kFewestAuditedRows = 16;  // fewer would not repay an audit's preparation
constexpr size_t kAuditsKept = 8;
constexpr size_t kRowsEachTask = 1024;

}  // namespace

size_t end_of_frame(const Rows& rows, size_t first) {
  const ColumnSpan<const uint8_t> frames = rows.column(column::kFrame);
  if (!frames) return rows.size();
  size_t end = first + 1;
  while (end < rows.size() && frames.number(end) == frames.number(first)) ++end;
  return end;
}

std::shared_ptr<const RowAudit> SetAudit::audit_of(uint64_t frame) {
  const BulkHooks* hooks = bulk_hooks(set_.game());
  if (hooks == nullptr || hooks->audit == nullptr) return nullptr;
  if (const auto found = audits_.find(frame); found != audits_.end()) return found->second;
  if (audits_.size() == kAuditsKept) audits_.erase(audits_.begin());
  return audits_[frame] = hooks->audit(set_.frame(frame));
}

std::vector<uint8_t> SetAudit::confirm(const Rows& rows) {
  std::vector<uint8_t> confirmed(rows.size());
  for (size_t first = 0, end = 0; first < rows.size(); first = end) {
    end = end_of_frame(rows, first);
    if (end - first < kFewestAuditedRows) continue;
    const std::shared_ptr<const RowAudit> audit = audit_of(rows.column(column::kFrame).number(first));
    if (!audit) continue;
    tbb::parallel_for(first, end, kRowsEachTask, [&](size_t start) {
      audit->confirm(rows, start, std::span(confirmed).subspan(start, std::min(kRowsEachTask, end - start)));
    });
  }
  // An audit does not read labels, which may be damaged.
  if (const ColumnSpan<const uint8_t> labels = rows.column(column::kLabels)) {
    for (size_t row = 0; row < rows.size(); ++row) confirmed[row] &= labels.number(row) == 0;
  }
  // Nor does it read the columns that only other frames use.
  if (set_.has_padding()) {
    for (size_t row = 0; row < rows.size(); ++row) {
      if (confirmed[row] != 0 && set_.has_stray_bits({rows, row})) confirmed[row] = 0;
    }
  }
  return confirmed;
}

}  // namespace levelmill
