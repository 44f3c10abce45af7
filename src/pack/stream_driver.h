// An HDF5 file driver that writes through a StreamFile. It leaves no mark: the file is an ordinary one.
#pragma once

#include "pack/hdf5.h"
#include "pack/stream_file.h"

namespace levelmill::h5 {

struct Stream {
  explicit Stream(const std::string& path) : file(path) {}

  StreamFile file;
  Handle driver;  // registered for each file, since the host program may close the library in between
  uint64_t allocated = 0;          // the size that the file is to have
  uint64_t last_chunk_offset = 0;  // of the last data written that was not metadata
};

// File access properties. `stream` outlives the file, and its failures are the caller's to look for:
// the library never hears of them, since its exit handler crashes on a file that it failed to close.
Handle stream_access(Stream& stream);

}  // namespace levelmill::h5
