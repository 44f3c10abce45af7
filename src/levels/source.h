// Streams of levels, and how to work through one on all cores.
#pragma once

#include <functional>
#include <optional>

#include "levels/record.h"

namespace levelmill {

// A few levels, not yet decoded, so that decoding can run on any thread.
struct Batch {
  size_t size = 0;
  // Throws InputError for a bad level; the others are still good. A record's model lives as long as the
  // batch.
  std::function<Record(size_t)> record;
  // May be empty. The stored row of each record; all are in the same Rows.
  std::function<RowReader(size_t)> row;
};

// Gives batches in order, then none. Throws where the file as a whole cannot be read. An empty
// batch says that the next call may wait for input.
using Source = std::function<std::optional<Batch>()>;

// Runs `work` on many batches at once. What it returns runs on one thread at a time, in the order of the
// source. Before it waits for input, it finishes every batch that it has.
void for_each_batch(const Source& source, const std::function<std::function<void()>(const Batch&)>& work);

// Every record in order, on this thread. A bad level throws.
void for_each_record(const Source& source, const std::function<void(Record&)>& visit);

}  // namespace levelmill
