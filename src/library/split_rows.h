// The rows of a pack that belong to some of its splits.
#pragma once

#include <memory>
#include <set>
#include <string>
#include <vector>

#include "library/pack_source.h"
#include "library/stored_set.h"

namespace levelmill {

// A level's `split` label as text; empty where it has none.
std::string split_of(const Value& labels);
// Throws InputError, which lists those `found`, unless each of `wanted` is among them.
void check_splits(const std::vector<std::string>& wanted, const std::set<std::string>& found,
                  std::string_view place);

// It keeps only a count for each chunk, so a pack of any size is streamed.
class SplitRows {
 public:
  // Reads the labels of the selected sets. Throws InputError for a split that none of them has.
  SplitRows(const PackReader& pack, const Selection& selection, std::vector<std::string> splits);

  // These take a selected set. A rank counts only the set's rows that are in the splits.
  uint64_t count(size_t set) const { return sets_[set].first_ranks.back(); }
  size_t chunk_of(size_t set, uint64_t rank) const;
  uint64_t first_rank(size_t set, size_t chunk) const { return sets_[set].first_ranks[chunk]; }
  // The places in a chunk of those rows, in rising order.
  std::vector<uint32_t> members(size_t set, const Rows& chunk) const;

 private:
  struct SetIndex {
    std::vector<std::string> labelled;     // the split in each entry of the set's table of labels
    std::vector<uint64_t> first_ranks{0};  // by chunk, and then the total
  };

  std::string_view split_at(size_t set, RowReader row) const;

  std::vector<std::string> splits_;
  std::vector<SetIndex> sets_;
};

// As open_pack(), where --limit and --sample choose among the rows of `splits`. Null stands for all rows.
Source open_splits(const std::shared_ptr<const PackReader>& pack, const Selection& selection,
                   const std::shared_ptr<const SplitRows>& splits);

}  // namespace levelmill
