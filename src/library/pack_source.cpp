#include "library/pack_source.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "base/error.h"
#include "base/random.h"
#include "base/text.h"
#include "games/storage.h"
#include "library/split_rows.h"
#include "library/stored_set.h"

namespace levelmill {
namespace {

// Some rows of a chunk that is in memory.
struct ChunkRows {
  RowReader row(size_t i) const { return {*chunk, numbers[i] - chunk_start}; }

  std::shared_ptr<const StoredSet> set;
  std::shared_ptr<const Rows> chunk;
  uint64_t chunk_start = 0;
  std::vector<uint64_t> numbers;  // within the set
};

Batch batch_of(ChunkRows rows) {
  const auto own = std::make_shared<const ChunkRows>(std::move(rows));
  return {own->numbers.size(), [own](size_t i) { return own->set->record(own->row(i), own->numbers[i]); },
          [own](size_t i) { return own->row(i); }};
}

// The selected rows of one set.
class SetCursor {
 public:
  SetCursor(std::shared_ptr<const PackReader> pack, size_t set, const Selection& selection,
            std::shared_ptr<const SplitRows> splits)
      : pack_(std::move(pack)),
        splits_(std::move(splits)),
        index_(set),
        set_(std::make_shared<StoredSet>(*pack_, set)) {
    const uint64_t count = splits_ ? splits_->count(set) : set_->header().count;
    wanted_ = selection.count_of(count);
    sample_ = selection.sample_of(count, pack_->header().seed, set_->header().name);
  }

  // Few at a time from a small set, whose levels may be slow ones.
  std::optional<ChunkRows> next() {
    if (given_ == wanted_) return std::nullopt;
    ChunkRows rows{set_};
    const uint64_t chunk_rows = pack_->chunk_rows(index_);
    const uint64_t most = std::clamp<uint64_t>(wanted_ / 256, 1, 256);
    for (; given_ < wanted_ && rows.numbers.size() < most; ++given_) {
      const uint64_t rank = sample_.empty() ? given_ : sample_[given_];
      const size_t chunk = splits_ ? splits_->chunk_of(index_, rank) : rank / chunk_rows;
      if (!chunk_ || chunk != chunk_number_) {
        if (!rows.numbers.empty()) break;
        chunk_ = std::make_shared<const Rows>(set_->read_chunk(*pack_, chunk));
        chunk_number_ = chunk;
        if (splits_) members_ = splits_->members(index_, *chunk_);
      }
      rows.numbers.push_back(
          splits_ ? chunk * chunk_rows + members_.at(rank - splits_->first_rank(index_, chunk)) : rank);
    }
    rows.chunk = chunk_;
    rows.chunk_start = chunk_number_ * chunk_rows;
    return rows;
  }

 private:
  std::shared_ptr<const PackReader> pack_;
  std::shared_ptr<const SplitRows> splits_;  // null for all rows
  size_t index_;
  std::shared_ptr<const StoredSet> set_;
  uint64_t wanted_ = 0;
  uint64_t given_ = 0;
  std::vector<uint64_t> sample_;
  std::shared_ptr<const Rows> chunk_;
  size_t chunk_number_ = 0;
  std::vector<uint32_t> members_;  // the rows of chunk_ that are in the splits
};

Source set_after_set(const std::shared_ptr<const PackReader>& pack, const std::vector<size_t>& sets,
                     const Selection& selection, const std::shared_ptr<const SplitRows>& splits) {
  return [=, cursor = std::shared_ptr<SetCursor>(), next = size_t{0}]() mutable -> std::optional<Batch> {
    while (true) {
      if (std::optional<ChunkRows> rows = cursor ? cursor->next() : std::nullopt)
        return batch_of(std::move(*rows));
      if (next == sets.size()) return std::nullopt;
      cursor = std::make_shared<SetCursor>(pack, sets[next++], selection, splits);
    }
  };
}

// A curated pack is small, so its rows are sorted in memory.
Source in_playing_order(const std::shared_ptr<const PackReader>& pack, const std::vector<size_t>& sets,
                        const Selection& selection, const std::shared_ptr<const SplitRows>& splits) {
  std::vector<ChunkRows> all;  // one row each
  for (const size_t set : sets) {
    SetCursor cursor(pack, set, selection, splits);
    while (const std::optional<ChunkRows> rows = cursor.next()) {
      for (const uint64_t number : rows->numbers)
        all.push_back({rows->set, rows->chunk, rows->chunk_start, {number}});
    }
  }
  std::ranges::stable_sort(all, {}, [](const ChunkRows& one) {
    return one.chunk->column(column::kOrder).number(one.row(0).index);
  });
  return [all = std::move(all), next = size_t{0}]() mutable -> std::optional<Batch> {
    if (next == all.size()) return std::nullopt;
    return batch_of(all[next++]);
  };
}

}  // namespace

uint64_t Selection::count_of(uint64_t count) const {
  return std::min({count, limit.value_or(count), sample.value_or(count)});
}

std::vector<uint64_t> Selection::sample_of(uint64_t count, std::string_view seed,
                                           std::string_view set) const {
  if (!sample || *sample >= count) return {};
  const Permutation shuffle(count, Hasher().add(seed).add(set).digest());
  std::vector<uint64_t> rows(count_of(count));
  for (uint64_t i = 0; i < rows.size(); ++i) rows[i] = shuffle(i);
  std::ranges::sort(rows);
  return rows;
}

std::vector<size_t> selected_sets(const PackReader& pack, const Selection& selection) {
  std::vector<std::string_view> names;
  for (const SetHeader& set : pack.sets()) names.emplace_back(set.name);
  return selected_sets(names, pack.path(), selection);
}

std::vector<size_t> selected_sets(std::span<const std::string_view> names, std::string_view place,
                                  const Selection& selection) {
  for (const std::string& name : selection.sets) {
    if (std::ranges::find(names, name) != names.end()) continue;
    throw InputError(fmt::format("{}: --set: there is no set '{}'; {}It has: {}", place, printable(name),
                                 suggestion(name, names), printable(one_of(names), 1000)));
  }
  std::vector<size_t> sets(names.size());
  std::iota(sets.begin(), sets.end(), 0);
  if (!selection.sets.empty())
    std::erase_if(sets, [&](size_t set) { return std::ranges::count(selection.sets, names[set]) == 0; });
  return sets;
}

Source open_pack(const std::shared_ptr<const PackReader>& pack, const Selection& selection) {
  return open_splits(pack, selection, nullptr);
}

Source open_splits(const std::shared_ptr<const PackReader>& pack, const Selection& selection,
                   const std::shared_ptr<const SplitRows>& splits) {
  const std::vector<size_t> sets = selected_sets(*pack, selection);
  if (pack->header().command == "curate") return in_playing_order(pack, sets, selection, splits);
  return set_after_set(pack, sets, selection, splits);
}

}  // namespace levelmill
