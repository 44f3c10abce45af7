// One set of a pack, as its game understands it. Every reader goes through this, and so through its checks.
#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <vector>

#include "games/storage.h"
#include "levels/record.h"
#include "library/set_check.h"
#include "pack/reader.h"

namespace levelmill {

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

  // The oldest that holds its frames.
  int format_version() const { return check_.format_version(); }

  // Whether the column is one of the format's, and not a user's own.
  bool knows(std::string_view column) const { return check_.knows(column); }

  // These of its columns, where it has them, and those whose numbers are checked.
  Schema columns(std::initializer_list<std::string_view> names) const;
  // One chunk, with its numbers checked. `pack` is the same file, opened in the same way.
  Rows read_chunk(const PackReader& pack, size_t chunk, const Schema& columns) const;
  Rows read_chunk(const PackReader& pack, size_t chunk) const {
    return read_chunk(pack, chunk, header_.schema);
  }

  // Throws InputError unless `other` weighs the features that the set stores, or the first of them.
  void require_features_of(const Model& other) const;

  // A row of the set's columns; `number` counts rows from the set's start, for messages. Throws InputError.
  Record record(RowReader row, uint64_t number) const;
  // Whether a row of the set's columns has bits that its frame has no use for. record() refuses such a row.
  bool has_stray_bits(RowReader row) const { return !check_.column_with_stray_bits(row).empty(); }
  // Whether any row could.
  bool has_padding() const { return check_.has_padding(); }
  // The blank level that the column `frame` names. Throws InputError.
  std::shared_ptr<const Level> frame(uint64_t index) const;

 private:
  Value labels(RowReader row) const;

  size_t index_;
  std::string where_;
  SetHeader header_;
  SetTables tables_;
  const Game* game_;
  Value model_document_;
  Model model_;
  SetCheck check_;

  // The frames read lately. A frame keeps what its solver prepares, so only a few may stay.
  mutable std::mutex mutex_;
  mutable std::vector<std::pair<uint64_t, std::shared_ptr<const Level>>> frames_;
  // Most sets have only one, which stays, and is read with no lock.
  mutable std::shared_ptr<const Level> first_frame_owner_;
  mutable std::atomic<const Level*> first_frame_ = nullptr;
};

// Reads all of it, and throws InputError for any damage.
void check_pack(const PackReader& pack);

}  // namespace levelmill
