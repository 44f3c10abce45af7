#include "pack/chunk.h"

#include <libdeflate.h>

#include <cstring>
#include <memory>
#include <new>
#include <utility>

#include "kernels/fletcher.h"

namespace levelmill {

void encode_chunk(std::vector<uint8_t>& bytes, bool compress) {
  if (compress) {
    const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> deflater(
        libdeflate_alloc_compressor(1), libdeflate_free_compressor);
    if (!deflater) throw std::bad_alloc();
    std::vector<uint8_t> packed(libdeflate_zlib_compress_bound(deflater.get(), bytes.size()));
    const size_t size =
        libdeflate_zlib_compress(deflater.get(), bytes.data(), bytes.size(), packed.data(), packed.size());
    bytes.assign(packed.data(), packed.data() + size);
  }
  const uint32_t checksum = kernels::fletcher32(bytes);
  for (int shift = 0; shift < 32; shift += 8) bytes.push_back(static_cast<uint8_t>(checksum >> shift));
}

uint32_t chunk_checksum(std::span<const uint8_t> stored) {
  uint32_t checksum = 0;
  if (stored.size() >= sizeof checksum)
    std::memcpy(&checksum, stored.last(sizeof checksum).data(), sizeof checksum);
  return checksum;
}

bool decode_chunk(std::vector<uint8_t>& bytes, bool compressed, size_t plain_size) {
  if (bytes.size() < sizeof(uint32_t)) return false;
  const uint32_t checksum = chunk_checksum(bytes);
  bytes.resize(bytes.size() - sizeof checksum);
  if (kernels::fletcher32(bytes) != checksum) return false;
  if (!compressed) return bytes.size() == plain_size;
  const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> inflater(
      libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
  if (!inflater) throw std::bad_alloc();
  const std::vector<uint8_t> packed = std::exchange(bytes, std::vector<uint8_t>(plain_size));
  return libdeflate_zlib_decompress(inflater.get(), packed.data(), packed.size(), bytes.data(), bytes.size(),
                                    nullptr) == LIBDEFLATE_SUCCESS;
}

}  // namespace levelmill
