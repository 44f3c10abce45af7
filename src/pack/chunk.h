// A chunk's bytes on the disk, exactly as HDF5's own deflate and Fletcher-32 filters would leave them.
// Doing it here is several times faster, and can use every core.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace levelmill {

// Turns `bytes` into their stored form, which ends in the checksum.
void encode_chunk(std::vector<uint8_t>& bytes, bool compress);

// The checksum that a stored chunk carries.
uint32_t chunk_checksum(std::span<const uint8_t> stored);

// False where the chunk is damaged, or is not of the size of `plain`.
bool decode_chunk(std::span<const uint8_t> stored, bool compressed, std::span<uint8_t> plain);

}  // namespace levelmill
