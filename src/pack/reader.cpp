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
#include "pack/dataset.h"

namespace levelmill {
namespace {

using h5::check;
using h5::Dataset;
using h5::Handle;
using h5::NoColumn;
using h5::open_dataset;

constexpr uint64_t kMaxChunkBytes = 64 << 20;
constexpr uint64_t kMaxDeflateRatio = 1100;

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
  // Valid for as long as the caller holds its h5::Access.
  const Dataset& column(const std::string& set, const Column& wanted, uint64_t set_chunk_rows) {
    if (set != open_set) open_columns.clear();
    open_set = set;
    const auto found = std::ranges::find(open_columns, wanted, &Dataset::column);
    if (found != open_columns.end()) return *found;
    Dataset dataset = open_dataset(handle, "/sets/" + set + "/" + wanted.name);
    if (dataset.column != wanted) throw h5::Error("the column " + wanted.name + " has a wrong shape");
    // A link may lead to another file.
    const bool is_here = descriptor_of(Handle(H5Iget_file_id(dataset.handle))) == descriptor;
    if (is_here && dataset.chunk_rows == set_chunk_rows)
      dataset.form = chunk_form(dataset.handle, wanted, dataset.rows);
    return open_columns.emplace_back(std::move(dataset));
  }

  Handle handle;
  int descriptor = descriptor_of(handle);
  std::string open_set;
  std::vector<Dataset> open_columns;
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
    const auto open = [&]() -> const Dataset& {
      return file_->column(sets_[set].name, columns[c], chunk_rows_[set]);
    };
    const std::optional<ChunkPlace> place = guarded([&] {
      const Dataset& dataset = open();
      return dataset.form ? find_chunk(dataset.handle, *dataset.form, first) : std::nullopt;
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
