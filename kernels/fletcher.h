#pragma once

#include <cstdint>
#include <span>

namespace levelmill::kernels {

// Fletcher's checksum as HDF5 defines it: over big-endian 16-bit words, an odd last byte padded with zero,
// with each sum from 1 to 65535 unless the data is all zero. The sum of sums is the high half.
uint32_t fletcher32(std::span<const uint8_t> bytes);

}  // namespace levelmill::kernels
