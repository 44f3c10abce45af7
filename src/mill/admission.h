// Which rows of a block to keep. The rule: row by row, keep one if its id is new, its stratum is short of its
// quota, and the set has room.
//
// In most blocks no stratum fills up, so the order matters only among equal ids, and those lie in one shard
// of the id table. Then the shards are searched side by side, and little is left that is serial.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "mill/spread.h"
#include "mill/taken_ids.h"

namespace levelmill {

// For one block after another; it keeps its memory.
class Admission {
 public:
  // On any thread, at any time: sorts the rows by stratum and by shard.
  void prepare(const Rows& rows, const Game& game, const Spread& spread);

  // In the blocks' order. Applies the rule to `strata`, `taken` and the tally, and gives the number kept.
  // With `counts_supply`, a row of a full stratum counts as refused only where its id is new.
  uint64_t decide(Block& block, std::span<Stratum> strata, uint64_t room, bool counts_supply,
                  TakenIds& taken);

  // On any thread, afterwards: removes the other rows.
  void apply(Rows& rows);

 private:
  // A stratum's state for this block.
  enum class Intake : uint8_t {
    open,     // it has room for all its rows
    filling,  // it may fill up, so its rows are taken one by one
    full
  };

  struct Entry {
    Digest id;
    uint32_t row;
    uint32_t stratum;
  };

  bool is_sharded() const { return !by_shard_.empty(); }
  void choose_intakes(std::span<const Stratum> strata, uint64_t room);
  template <class Ids>
  void search_shard(size_t index, bool counts_supply, Ids& ids);
  uint64_t take_in_bulk(std::span<Stratum> strata, Tally& tally) const;
  uint64_t take_one_by_one(Block& block, std::span<Stratum> strata, uint64_t room, bool counts_supply,
                           TakenIds& taken);

  std::vector<uint32_t> stratum_of_;  // by row
  std::vector<uint8_t> dropped_;      // by row; those of a full stratum need not be marked
  std::vector<uint32_t> kept_;

  // Empty for a block of few rows, all of which are taken one by one.
  std::vector<Entry> by_shard_;  // rows rise within each shard
  std::array<uint32_t, TakenIds::kShards + 1> shard_starts_{};
  std::vector<uint32_t> rows_in_;  // by stratum
  std::vector<Intake> intakes_;    // by stratum
  std::vector<uint32_t> repeats_;  // by shard, then stratum
};

}  // namespace levelmill
