#include "pack/direct_read.h"

#include <unistd.h>

#include "pack/chunk.h"

namespace levelmill {

int descriptor_of(hid_t file) {
  void* descriptor = nullptr;
  h5::check(H5Fget_vfd_handle(file, H5P_DEFAULT, &descriptor));
  return *static_cast<const int*>(descriptor);
}

std::optional<ChunkForm> chunk_form(hid_t dataset, const Column& column, uint64_t rows) {
  const h5::Handle properties(H5Dget_create_plist(dataset));
  std::vector<H5Z_filter_t> filters(h5::check(H5Pget_nfilters(properties)));
  for (unsigned i = 0; i < filters.size(); ++i)
    filters[i] = H5Pget_filter2(properties, i, nullptr, nullptr, nullptr, 0, nullptr, nullptr);
  const bool compressed = filters == std::vector{H5Z_FILTER_DEFLATE, H5Z_FILTER_FLETCHER32};
  if (!compressed && filters != std::vector{H5Z_FILTER_FLETCHER32}) return std::nullopt;

  std::vector<hsize_t> chunk = h5::shape(column, 0);
  h5::check(H5Pget_chunk(properties, static_cast<int>(chunk.size()), chunk.data()));
  const h5::Handle type(H5Dget_type(dataset));
  if (chunk != h5::shape(column, chunk[0]) || H5Tequal(type, h5::element_type(column)) <= 0)
    return std::nullopt;
  // HDF5 walks its whole index to find a chunk, so that must be short beside the chunk.
  constexpr uint64_t kRowsForEachChunk = 4;
  if (rows / chunk[0] > chunk[0] / kRowsForEachChunk) return std::nullopt;
  return ChunkForm{chunk[0] * column.row_bytes(), compressed};
}

std::optional<ChunkPlace> find_chunk(hid_t dataset, ChunkForm form, uint64_t first_row) {
  const hsize_t corner[] = {first_row, 0};
  unsigned skipped_filters = 0;
  haddr_t offset = HADDR_UNDEF;
  hsize_t stored_bytes = 0;
  // Deflate adds far less than this to what it cannot shorten.
  const uint64_t most_stored_bytes = 2 * form.plain_bytes + 1024;
  if (H5Dget_chunk_info_by_coord(dataset, corner, &skipped_filters, &offset, &stored_bytes) < 0 ||
      offset == HADDR_UNDEF || skipped_filters != 0 || stored_bytes > most_stored_bytes) {
    return std::nullopt;
  }
  return ChunkPlace{form, offset, stored_bytes};
}

bool read_chunk_at(int descriptor, const ChunkPlace& place, std::vector<uint8_t>& bytes) {
  bytes.resize(place.stored_bytes);
  return pread(descriptor, bytes.data(), bytes.size(), static_cast<off_t>(place.offset)) ==
             std::ssize(bytes) &&
         decode_chunk(bytes, place.form.compressed, place.form.plain_bytes);
}

}  // namespace levelmill
