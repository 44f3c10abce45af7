// One set of a pack, as its game understands it.
#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "games/storage.h"
#include "levels/record.h"
#include "pack/reader.h"

namespace levelmill {

// The ids of one chunk.
Rows read_ids(const PackReader& pack, size_t set, size_t chunk);

// Safe to share between threads. It does not need the pack to stay open.
class StoredSet {
 public:
  // Throws InputError where the set lacks what its game needs.
  StoredSet(const PackReader& pack, size_t set);

  const SetHeader& header() const { return header_; }
  const SetTables& tables() const { return tables_; }
  const Game& game() const { return *game_; }
  // The one that rated it.
  const Model& model() const { return model_; }

  // Throws InputError unless `other` weighs the features that the set stores.
  void require_features_of(const Model& other) const;

  // A row of the set's columns; `number` counts rows from the set's start, for messages. Throws InputError.
  Record record(RowReader row, uint64_t number) const;

 private:
  std::shared_ptr<const Level> frame(uint64_t index) const;
  Value labels(RowReader row) const;

  std::string where_;
  SetHeader header_;
  SetTables tables_;
  const Game* game_;
  Value model_document_;
  Model model_;

  // The frames read lately. A frame keeps what its solver prepares, so only a few may stay.
  mutable std::mutex mutex_;
  mutable std::vector<std::pair<uint64_t, std::shared_ptr<const Level>>> frames_;
};

}  // namespace levelmill
