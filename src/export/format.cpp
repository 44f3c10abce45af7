#include "export/format.h"

#include <fmt/format.h>

#include <filesystem>
#include <map>

#include "base/error.h"
#include "base/text.h"
#include "levels/answer_check.h"

namespace levelmill {

Source open_levels(const ExportRequest& request) {
  if (!request.pack) {
    return [&levels = request.levels, next = size_t{0}]() mutable -> std::optional<Batch> {
      if (next == levels.size()) return std::nullopt;
      return Batch{1, [&level = levels[next++]](size_t) { return level; }};
    };
  }
  return [source = open_splits(request.pack, request.selection, request.splits)]() -> std::optional<Batch> {
    std::optional<Batch> batch = source();
    if (!batch) return batch;
    batch->record = [record_at = std::move(batch->record)](size_t index) {
      Record record = record_at(index);
      check_stored_solution(record);
      return record;
    };
    return batch;
  };
}

uint64_t count_levels(const ExportRequest& request) {
  if (!request.pack) return request.levels.size();
  uint64_t total = 0;
  for (const size_t set : selected_sets(*request.pack, request.selection))
    total += request.selection.count_of(request.splits ? request.splits->count(set)
                                                       : request.pack->sets()[set].count);
  return total;
}

std::vector<Record> select_levels(std::vector<Record> levels, const Selection& selection,
                                  const std::vector<std::string>& splits, const std::string& path) {
  std::map<std::string, std::vector<size_t>> sets;
  for (size_t index = 0; index < levels.size(); ++index) sets[levels[index].set_name()].push_back(index);
  std::vector<std::string_view> names;
  names.reserve(sets.size());
  for (const auto& set : sets) names.emplace_back(set.first);
  std::vector<bool> taken(levels.size());
  std::set<std::string> found;
  for (const size_t set : selected_sets(names, path, selection)) {
    std::vector<size_t> members;
    for (const size_t index : sets[std::string(names[set])]) {
      const std::string& split = *found.insert(split_of(levels[index].labels)).first;
      if (splits.empty() || std::ranges::count(splits, split) > 0) members.push_back(index);
    }
    const std::vector<uint64_t> sample = selection.sample_of(members.size(), "", names[set]);
    for (size_t i = 0; i < selection.count_of(members.size()); ++i)
      taken[members[sample.empty() ? i : sample[i]]] = true;
  }
  check_splits(splits, found, path);
  std::vector<Record> selected;
  for (size_t index = 0; index < levels.size(); ++index) {
    if (taken[index]) selected.push_back(std::move(levels[index]));
  }
  return selected;
}

void stream_levels(const ExportRequest& request, const std::function<std::string(const Record&)>& text_of,
                   const Write& write) {
  for_each_batch(open_levels(request), [&](const Batch& batch) {
    std::string text;
    for (size_t i = 0; i < batch.size; ++i) text += text_of(batch.record(i));
    return [&write, text = std::move(text)] { write(text); };
  });
}

void check_level_count(const ExportRequest& request, std::string_view format, uint64_t most) {
  const uint64_t total = count_levels(request);
  if (total >= 1 && total <= most) return;
  throw InputError(
      fmt::format("{}: the {} format holds 1 to {} levels, not {}{}", request.path, format, with_commas(most),
                  with_commas(total),
                  total == 0 ? "" : "; choose fewer with --sample, --limit or --set, or curate them"));
}

std::string title_of(const ExportRequest& request) {
  if (request.path == "-") return "levels";
  const std::filesystem::path path = std::filesystem::absolute(request.path).lexically_normal();
  return (path.has_filename() ? path : path.parent_path()).stem();
}

std::string label_text(const Record& record, std::string_view key) {
  const Value* label = record.labels.find(key);
  if (label == nullptr) return "";
  return label->as<std::string>() != nullptr ? *label->as<std::string>() : to_json(*label);
}

}  // namespace levelmill
