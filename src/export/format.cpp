#include "export/format.h"

#include <fmt/core.h>

#include <filesystem>

#include "base/error.h"
#include "base/text.h"

namespace levelmill {

void stream_levels(const ExportRequest& request, const std::function<std::string(const Record&)>& text_of,
                   const Write& write) {
  for_each_batch(open_pack(request.pack, request.selection), [&](const Batch& batch) {
    std::string text;
    for (size_t i = 0; i < batch.size; ++i) text += text_of(batch.record(i));
    return [&write, text = std::move(text)] { write(text); };
  });
}

void check_level_count(const ExportRequest& request, std::string_view format, uint64_t most) {
  const Selection& selection = request.selection;
  uint64_t total = 0;
  for (const size_t set : selected_sets(*request.pack, selection)) {
    total += std::min({request.pack->sets()[set].count, selection.limit.value_or(UINT64_MAX),
                       selection.sample.value_or(UINT64_MAX)});
  }
  if (total >= 1 && total <= most) return;
  throw InputError(
      fmt::format("{}: the {} format holds 1 to {} levels, not {}{}", request.pack->path(), format,
                  with_commas(most), with_commas(total),
                  total == 0 ? "" : "; choose fewer with --sample, --limit or --set, or curate them"));
}

std::string title_of(const ExportRequest& request) {
  return std::filesystem::path(request.pack->path()).stem();
}

std::string label_text(const Record& record, std::string_view key) {
  const Value* label = record.labels.find(key);
  if (label == nullptr) return "";
  return label->as<std::string>() != nullptr ? *label->as<std::string>() : to_json(*label);
}

}  // namespace levelmill
