#include "library/split_rows.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.h"
#include "base/text.h"

namespace levelmill {

std::string split_of(const Value& labels) {
  const Value* label = labels.find(column::kSplit);
  if (label == nullptr) return "";
  return label->as<std::string>() != nullptr ? *label->as<std::string>() : to_json(*label);
}

void check_splits(const std::vector<std::string>& wanted, const std::set<std::string>& found,
                  std::string_view place) {
  std::vector<std::string_view> names(found.begin(), found.end());
  std::erase(names, "");
  for (const std::string& name : wanted) {
    if (std::ranges::count(names, name) > 0) continue;
    throw InputError(fmt::format(
        "{}: --split: no level is in a split '{}'; {}", place, printable(name),
        names.empty() ? "these levels have no splits, which a job's set gets from its `split` key"
                      : printable(suggestion(name, names) + "choose from " + one_of(names), 1000)));
  }
}

SplitRows::SplitRows(const PackReader& pack, const Selection& selection, std::vector<std::string> splits)
    : splits_(std::move(splits)), sets_(pack.sets().size()) {
  std::set<std::string> found;
  for (const size_t set : selected_sets(pack, selection)) {
    const StoredSet stored(pack, set);
    SetIndex& index = sets_[set];
    for (const std::string& labels : stored.tables().labels)
      index.labelled.push_back(split_of(parse_json(labels, pack.path(), 0)));
    const Schema columns = stored.columns({column::kSplit, column::kLabels});
    for (size_t chunk = 0; chunk < pack.chunks(set); ++chunk) {
      const Rows rows = stored.read_chunk(pack, chunk, columns);
      for (size_t row = 0; row < rows.size(); ++row) found.insert(std::string(split_at(set, {rows, row})));
      index.first_ranks.push_back(index.first_ranks.back() + members(set, rows).size());
    }
  }
  check_splits(splits_, found, pack.path());
}

size_t SplitRows::chunk_of(size_t set, uint64_t rank) const {
  const std::vector<uint64_t>& ranks = sets_[set].first_ranks;
  return std::ranges::upper_bound(ranks, rank) - ranks.begin() - 1;
}

std::vector<uint32_t> SplitRows::members(size_t set, const Rows& chunk) const {
  std::vector<uint32_t> places;
  for (size_t row = 0; row < chunk.size(); ++row) {
    if (std::ranges::count(splits_, split_at(set, {chunk, row})) > 0) places.push_back(row);
  }
  return places;
}

// The column holds it, unless it is an imported label that does not fit there.
std::string_view SplitRows::split_at(size_t set, RowReader row) const {
  const std::span<const uint8_t> bytes = row[column::kSplit];
  const std::string_view padded(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  if (const std::string_view text = padded.substr(0, padded.find('\0')); !text.empty()) return text;
  const std::vector<std::string>& labelled = sets_[set].labelled;
  const uint64_t entry = row.rows.column(column::kLabels).number(row.index);
  return entry == 0 || entry > labelled.size() ? std::string_view() : labelled[entry - 1];
}

}  // namespace levelmill
