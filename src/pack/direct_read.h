// Reading a chunk of a column past HDF5, which admits one thread at a time and is slow at checksums. HDF5
// only says where the chunk lies.
#pragma once

#include <optional>
#include <vector>

#include "pack/hdf5.h"

namespace levelmill {

struct ChunkForm {
  uint64_t plain_bytes;
  bool compressed;
};

struct ChunkPlace {
  ChunkForm form;
  uint64_t offset;
  uint64_t stored_bytes;
};

// These three call HDF5. The file has the driver sec2, and owns the descriptor.
int descriptor_of(hid_t file);
// For a dataset of so many rows, in chunks. None unless it is laid out as PackWriter does it.
std::optional<ChunkForm> chunk_form(hid_t dataset, const Column& column, uint64_t rows);
// The chunk that starts at `first_row`, if it is stored in that form.
std::optional<ChunkPlace> find_chunk(hid_t dataset, ChunkForm form, uint64_t first_row);

// Its rows, with any padding. False where it cannot be read, or is damaged.
bool read_chunk_at(int descriptor, const ChunkPlace& place, std::vector<uint8_t>& bytes);

}  // namespace levelmill
