// One dataset of a pack, read as a column. These call HDF5.
#pragma once

#include "pack/direct_read.h"
#include "pack/hdf5.h"

namespace levelmill::h5 {

struct Dataset {
  Handle handle;
  Column column;
  uint64_t rows = 0;
  uint64_t chunk_rows = UINT64_MAX;  // where it has no chunks
  std::optional<ChunkForm> form;     // where a chunk of its set is one of its own, and can be read directly
};

// Its message completes "the column NAME".
class NoColumn : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Throws NoColumn.
Dataset open_dataset(hid_t parent, const std::string& path);
void read_rows(const Dataset& dataset, uint64_t first, uint64_t count, void* data);

}  // namespace levelmill::h5
