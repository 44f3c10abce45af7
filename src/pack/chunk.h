// A chunk's bytes on the disk, exactly as HDF5's own deflate and Fletcher-32 filters would leave them.
// Doing it here is several times faster, and can use every core.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace levelmill {

// Turns `bytes` into their stored form, which ends in the checksum.
void encode_chunk(std::vector<uint8_t>& bytes, bool compress);

// The checksum that a stored chunk carries; 0 where it is too short for one.
uint32_t chunk_checksum(std::span<const uint8_t> stored);

// The reverse. False where the chunk is damaged, or does not come to `plain_size` bytes.
bool decode_chunk(std::vector<uint8_t>& bytes, bool compressed, size_t plain_size);

}  // namespace levelmill
