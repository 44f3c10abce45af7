#include "pack/reader.h"

#include <fcntl.h>
#include <fmt/format.h>

#include <cerrno>
#include <fstream>

#include "base/digest.h"
#include "base/error.h"
#include "base/file.h"
#include "base/serial_time.h"
#include "base/text.h"
#include "base/text_file.h"
#include "base/version.h"
#include "pack/direct_read.h"
#include "pack/hdf5.h"

namespace levelmill {
namespace {

using h5::check;
using h5::Handle;

constexpr uint64_t kMaxRowBytes = 1 << 20;
constexpr uint64_t kMaxChunkBytes = 64 << 20;
constexpr uint64_t kMaxDeflateRatio = 1100;

struct Dataset {
  Handle handle;
  Column column;
  uint64_t rows = 0;
  uint64_t chunk_rows = UINT64_MAX;  // where it has no chunks
};

// Its message completes "the column NAME".
class NoColumn : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

ColumnType type_of(hid_t type) {
  if (H5Tget_class(type) == H5T_STRING && H5Tis_variable_str(type) == 0) return ColumnType::text;
  for (const ColumnType known :
       {ColumnType::u8, ColumnType::u16, ColumnType::u32, ColumnType::u64, ColumnType::i32}) {
    if (H5Tequal(type, h5::element_type({"", known})) > 0) return known;
  }
  throw NoColumn("is of a type that the format does not use");
}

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
  const std::vector<hsize_t> size = h5::shape(dataset.column, count);
  const hsize_t corner[] = {first, 0};
  const Handle in_file(H5Dget_space(dataset.handle));
  check(H5Sselect_hyperslab(in_file, H5S_SELECT_SET, corner, nullptr, size.data(), nullptr));
  const Handle in_memory(H5Screate_simple(static_cast<int>(size.size()), size.data(), nullptr));
  check(H5Dread(dataset.handle, h5::element_type(dataset.column), in_memory, in_file, H5P_DEFAULT, data));
}

template <class Array>
Array read_array(hid_t file, const std::string& path) {
  const Dataset dataset = open_dataset(file, path);
  hsize_t file_bytes = 0;
  check(H5Fget_filesize(file, &file_bytes));
  if (dataset.column.row_bytes() != sizeof(typename Array::value_type) ||
      dataset.rows / kMaxDeflateRatio > file_bytes) {
    throw h5::Error(path + " has a wrong shape");
  }
  Array array(dataset.rows, 0);
  read_rows(dataset, 0, dataset.rows, array.data());
  return array;
}

std::vector<std::string> read_table(hid_t file, const std::string& path) {
  const auto offsets = read_array<std::vector<uint64_t>>(file, path + "/offsets");
  const auto bytes = read_array<std::string>(file, path + "/text");
  std::vector<std::string> texts;
  for (size_t i = 1; i < offsets.size(); ++i) {
    if (offsets[i - 1] > offsets[i] || offsets[i] > bytes.size())
      throw h5::Error(path + " has wrong offsets");
    texts.push_back(bytes.substr(offsets[i - 1], offsets[i] - offsets[i - 1]));
  }
  return texts;
}

}  // namespace

bool has_pack_signature(const std::string& path) {
  std::string start(8, '\0');
  std::ifstream(path, std::ios::binary).read(start.data(), static_cast<std::streamsize>(start.size()));
  return start == "\x89HDF\r\n\x1A\n";
}

namespace {

// HDF5 refuses a file that it cannot lock, unless it is told not to try.
Handle read_access(const std::string& path) {
  Handle properties(H5Pcreate(H5P_FILE_ACCESS));
  check(H5Pset_fapl_sec2(properties));
  if (File(path, O_RDONLY).try_lock(LockKind::shared) == Locked::unsupported)
    check(H5Pset_file_locking(properties, false, true));
  return properties;
}

}  // namespace

struct PackReader::OpenFile {
  Handle handle;
  int descriptor = descriptor_of(handle);
};

void PackReader::fail_damaged(std::string_view detail) const {
  throw InputError(fmt::format("{}: the pack is damaged: {}", path_, printable(detail, 300)));
}

template <class Action>
auto PackReader::guarded(Action action) const {
  try {
    const h5::Access access;
    const TimedAs timed(Sharing::serial);
    return action();
  } catch (const NoColumn& error) {
    fail_damaged(std::string("a dataset ") + error.what());
  } catch (const h5::Error& error) {
    if (error.system_code == EWOULDBLOCK)
      throw SystemError(path_ +
                        ": the pack is in use: another program has locked it, or left it open for writing");
    // Any other failure of a system call may come of a damaged address.
    constexpr int kSystemFaults[] = {EACCES, EIO, EMFILE, ENFILE, ENOLCK, ENOMEM, ENOSYS, ESTALE};
    if (std::ranges::count(kSystemFaults, error.system_code) > 0)
      throw SystemError(fmt::format("{}: cannot read it: {}", path_, error.what()));
    const std::string_view detail = error.what();
    fail_damaged(detail.find("Fletcher32") == std::string_view::npos ? detail
                                                                     : "a column fails its checksum");
  }
}

PackReader::PackReader(std::string path, const std::string& only_set) : path_(std::move(path)) {
  if (!std::ifstream(path_)) fail_to_read(path_);
  if (!has_pack_signature(path_))
    throw InputError(path_ + ": not a pack, or a damaged one: it is no HDF5 file");
  guarded([&] {
    file_ = std::make_unique<OpenFile>(
        OpenFile{Handle(H5Fopen(path_.c_str(), H5F_ACC_RDONLY, read_access(path_)))});
    read_root();
    if (!only_set.empty()) return read_set(only_set);
    for (const std::string& name : h5::members(Handle(H5Gopen2(file_->handle, "sets", H5P_DEFAULT))))
      read_set(name);
  });
}

PackReader::~PackReader() = default;

void PackReader::read_root() {
  const hid_t file = file_->handle;
  if (!h5::has_attribute(file, "format_version")) {
    throw InputError(
        path_ +
        ": not a levelmill pack: it has no format_version. A copy needs that attribute of the root too");
  }
  const int64_t version = format_version_ = h5::number_attribute(file, "format_version");
  if (version > kFormatVersion) {
    throw InputError(
        fmt::format("{}: the pack has format_version {}, which is newer than levelmill {} reads (up to {}); "
                    "upgrade levelmill",
                    path_, version, program_version(), kFormatVersion));
  }
  if (version < 1) throw h5::Error(fmt::format("there is no format_version {}", version));
  // The rest only says where the levels came from, and a pack put together by hand may lack it.
  for (const auto& [name, text] : h5::kHeaderTexts) {
    if (h5::has_attribute(file, name)) header_.*text = h5::text_attribute(file, name);
  }
  // An attribute past 64 KB lies outside HDF5's checksums.
  if (h5::has_attribute(file, "job") && h5::has_attribute(file, "job_digest") &&
      h5::text_attribute(file, "job_digest") != digest_of(header_.job).hex())
    throw h5::Error("the job's text is altered");
  header_.compressed = h5::has_attribute(file, "compressed") && h5::number_attribute(file, "compressed") != 0;
}

void PackReader::read_set(const std::string& name) {
  const Handle group(H5Oopen(file_->handle, ("/sets/" + name).c_str(), H5P_DEFAULT));
  if (H5Iget_type(group) != H5I_GROUP) return;  // a user's own dataset
  SetHeader set{name, h5::text_attribute(group, "game"), h5::text_attribute(group, "model")};
  set.count = h5::number_attribute(group, "count");
  if (const int64_t requested = h5::number_attribute(group, "requested"); requested >= 0)
    set.requested = requested;
  set.exhausted = h5::number_attribute(group, "exhausted") != 0;
  set.shortfall = h5::text_attribute(group, "shortfall");
  uint64_t chunk_rows = UINT64_MAX;
  std::vector<OtherMember>& others = other_members_.emplace_back();
  for (const std::string& member : h5::members(group)) {
    try {
      const Dataset dataset = open_dataset(group, member);
      if (dataset.rows != set.count)
        throw NoColumn(fmt::format("has {} rows, not {}", dataset.rows, set.count));
      set.schema.push_back(dataset.column);
      chunk_rows = std::min(chunk_rows, dataset.chunk_rows);
    } catch (const NoColumn& why) {
      others.push_back({member, why.what()});
    }
  }
  chunk_rows_.push_back(std::min(chunk_rows, kMaxChunkBytes / (row_bytes(set.schema) + 1) + 1));
  sets_.push_back(std::move(set));
}

SetTables PackReader::tables(size_t set) const {
  const std::string folder = "/tables/" + sets_[set].name;
  return guarded([&] {
    if (check(H5Lexists(file_->handle, "/tables", H5P_DEFAULT)) == 0 ||
        check(H5Lexists(file_->handle, folder.c_str(), H5P_DEFAULT)) == 0)
      throw h5::Error("it has no " + folder + ", which goes with the set wherever that is copied");
    return SetTables{read_table(file_->handle, folder + "/frames"),
                     read_table(file_->handle, folder + "/labels")};
  });
}

size_t PackReader::chunks(size_t set) const {
  return (sets_[set].count + chunk_rows_[set] - 1) / chunk_rows_[set];
}

Rows PackReader::read_chunk(size_t set, size_t chunk, const Schema& columns) const {
  const uint64_t first = chunk * chunk_rows_[set];
  const uint64_t count = std::min(chunk_rows_[set], sets_[set].count - first);
  Rows rows(columns);
  for (size_t c = 0; c < columns.size(); ++c) {
    const auto open = [&] {
      Dataset dataset = open_dataset(file_->handle, "/sets/" + sets_[set].name + "/" + columns[c].name);
      if (dataset.column != columns[c])
        throw h5::Error("the column " + columns[c].name + " has a wrong shape");
      return dataset;
    };
    const std::optional<ChunkPlace> place = guarded([&] {
      const Dataset dataset = open();
      return dataset.chunk_rows == chunk_rows_[set] ? find_chunk(dataset.handle, dataset.column, first)
                                                    : std::nullopt;
    });
    std::vector<uint8_t>& bytes = rows.buffer(c);
    if (place && read_chunk_at(file_->descriptor, *place, bytes)) continue;
    // Another program's layout, or damage, which HDF5 then names.
    bytes.assign(count * columns[c].row_bytes(), 0);
    guarded([&] { read_rows(open(), first, count, bytes.data()); });
  }
  rows.resize(count);
  return rows;
}

}  // namespace levelmill
