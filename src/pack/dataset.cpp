#include "pack/dataset.h"

namespace levelmill::h5 {
namespace {

constexpr uint64_t kMaxRowBytes = 1 << 20;

ColumnType type_of(hid_t type) {
  if (H5Tget_class(type) == H5T_STRING && H5Tis_variable_str(type) == 0) return ColumnType::text;
  for (const ColumnType known :
       {ColumnType::u8, ColumnType::u16, ColumnType::u32, ColumnType::u64, ColumnType::i32}) {
    if (H5Tequal(type, element_type({"", known})) > 0) return known;
  }
  throw NoColumn("is of a type that the format does not use");
}

}  // namespace

Dataset open_dataset(hid_t parent, const std::string& path) {
  const std::string name = path.substr(path.rfind('/') + 1);
  Dataset dataset{Handle(H5Oopen(parent, path.c_str(), H5P_DEFAULT)), {name}};
  if (H5Iget_type(dataset.handle) != H5I_DATASET) throw NoColumn("is no dataset");
  const Handle type(H5Dget_type(dataset.handle));
  const Handle space(H5Dget_space(dataset.handle));
  dataset.column.type = type_of(type);
  const bool text = dataset.column.type == ColumnType::text;
  hsize_t size[H5S_MAX_RANK] = {};
  const int rank = H5Sget_simple_extent_dims(space, size, nullptr);
  const uint64_t width = text ? H5Tget_size(type) : size[1];
  if ((rank != 1 && (rank != 2 || text || width == 0)) || width > kMaxRowBytes) {
    throw NoColumn("has a wrong shape");
  }
  dataset.rows = size[0];
  dataset.column.width = static_cast<uint32_t>(width);
  const Handle properties(H5Dget_create_plist(dataset.handle));
  if (check(H5Pall_filters_avail(properties)) == 0) throw NoColumn("needs an HDF5 plug-in");
  if (H5Pget_layout(properties) == H5D_CHUNKED && check(H5Pget_chunk(properties, rank, size)) > 0) {
    dataset.chunk_rows = size[0];
  }
  return dataset;
}

void read_rows(const Dataset& dataset, uint64_t first, uint64_t count, void* data) {
  if (count == 0) return;
  const std::vector<hsize_t> size = shape(dataset.column, count);
  const hsize_t corner[] = {first, 0};
  const Handle in_file(H5Dget_space(dataset.handle));
  check(H5Sselect_hyperslab(in_file, H5S_SELECT_SET, corner, nullptr, size.data(), nullptr));
  const Handle in_memory(H5Screate_simple(static_cast<int>(size.size()), size.data(), nullptr));
  const Handle type = element_type(dataset.column);
  // HDF5 does not convert ASCII, which h5py writes, to UTF-8.
  if (dataset.column.type == ColumnType::text)
    check(H5Tset_cset(type, H5Tget_cset(Handle(H5Dget_type(dataset.handle)))));
  check(H5Dread(dataset.handle, type, in_memory, in_file, H5P_DEFAULT, data));
}

}  // namespace levelmill::h5
