// Writing a pack, one set after another. The same calls give the same bytes, however the rows are batched.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/file.h"
#include "base/rows.h"
#include "pack/format.h"

namespace levelmill {

// Where a run of rows lies in an unfinished pack. HDF5 cannot open a file whose writer was killed, but these
// bytes are in it, so a checkpoint need only point at them.
struct StoredChunk {
  struct Extent {
    uint64_t offset;
    uint64_t bytes;
    uint32_t checksum;
  };
  uint64_t rows;
  uint64_t padded_rows;
  std::vector<Extent> columns;

  static void members(auto& self, auto& archive) { archive(self.rows, self.padded_rows, self.columns); }
};

// None where the bytes are damaged.
std::optional<Rows> read_stored_chunk(const File& file, const StoredChunk& chunk, const Schema& schema,
                                      bool compressed);

// Failures are SystemError, naming `shown_path`. For one thread at a time.
class PackWriter {
 public:
  PackWriter(const std::string& path, std::string shown_path, const PackHeader& header);
  ~PackWriter();

  // `expected_rows` is a guess that sizes the chunks.
  void begin_set(const std::string& name, const Schema& schema, uint64_t expected_rows);
  void append(const Rows& rows);
  // Takes neither the name, the schema nor the count from `header`.
  void end_set(const SetHeader& header, const SetTables& tables);
  void close();

  // For checkpoints. After flush(), the file holds each set's chunks() so far, and the open set's
  // pending_rows() come after them.
  void flush();
  const std::vector<std::vector<StoredChunk>>& chunks() const;
  Rows pending_rows() const;

 private:
  class Impl;
  template <class Action>
  void guarded(Action action);

  std::string shown_path_;
  std::unique_ptr<Impl> impl_;
};

}  // namespace levelmill
