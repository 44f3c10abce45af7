#include "pack/writer.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <future>

#include "base/digest.h"
#include "base/error.h"
#include "pack/chunk.h"
#include "pack/hdf5.h"

namespace levelmill {
namespace {

using h5::check;
using h5::Handle;

uint64_t divide_up(uint64_t a, uint64_t b) { return (a + b - 1) / b; }

// About a megabyte of rows. A very large set gets larger chunks, since HDF5 finds a chunk's address by a
// scan. They divide the expected rows evenly, because the last chunk is padded to full size.
uint64_t choose_chunk_rows(const Schema& schema, uint64_t expected_rows) {
  constexpr uint64_t kMegabyte = 1 << 20;
  constexpr uint64_t kManyChunks = 512;
  const uint64_t per_megabyte = divide_up(kMegabyte, row_bytes(schema));
  const uint64_t most = std::clamp(expected_rows / kManyChunks, per_megabyte, 16 * per_megabyte);
  return expected_rows == 0 ? most : divide_up(expected_rows, divide_up(expected_rows, most));
}

Handle create_dataset(hid_t group, const Column& column, uint64_t chunk_rows, bool compress) {
  const std::vector<hsize_t> chunk = h5::shape(column, chunk_rows);
  const int rank = static_cast<int>(chunk.size());
  const Handle space(
      H5Screate_simple(rank, h5::shape(column, 0).data(), h5::shape(column, H5S_UNLIMITED).data()));
  const Handle properties = h5::creation_properties(H5P_DATASET_CREATE);
  check(H5Pset_chunk(properties, rank, chunk.data()));
  if (compress) check(H5Pset_deflate(properties, 1));
  check(H5Pset_fletcher32(properties));
  return Handle(H5Dcreate2(group, column.name.c_str(), h5::element_type(column), space, H5P_DEFAULT,
                           properties, H5P_DEFAULT));
}

void write_array(hid_t group, const Column& column, const void* data, uint64_t count, bool compress) {
  constexpr uint64_t kChunkElements = 1 << 18;
  Handle dataset = create_dataset(group, column, std::clamp<uint64_t>(count, 1, kChunkElements), compress);
  check(H5Dset_extent(dataset, h5::shape(column, count).data()));
  if (count > 0) check(H5Dwrite(dataset, h5::element_type(column), H5S_ALL, H5S_ALL, H5P_DEFAULT, data));
  dataset.close();
}

void write_table(hid_t parent, const std::string& name, const std::vector<std::string>& texts,
                 bool compress) {
  std::string bytes;
  std::vector<uint64_t> offsets{0};
  for (const std::string& text : texts) offsets.push_back((bytes += text).size());
  const Handle group = h5::create_group(parent, name);
  write_array(group, {"offsets", ColumnType::u64}, offsets.data(), offsets.size(), compress);
  write_array(group, {"text"}, bytes.data(), bytes.size(), compress);
}

Handle create_file(const std::string& path) {
  h5::start();
  const Handle access(H5Pcreate(H5P_FILE_ACCESS));
  // The 1.10 format checksums its metadata.
  check(H5Pset_libver_bounds(access, H5F_LIBVER_V110, H5F_LIBVER_V110));
  return Handle(H5Fcreate(path.c_str(), H5F_ACC_TRUNC, h5::creation_properties(H5P_FILE_CREATE), access));
}

}  // namespace

class PackWriter::Impl {
 public:
  Impl(const std::string& path, const PackHeader& header)
      : compress_(header.compressed), file_(create_file(path)), plain_file_(path, O_RDONLY) {
    h5::write_attribute(file_, "format_version", format_version_);
    for (const auto& [name, text] : h5::kHeaderTexts) h5::write_attribute(file_, name, header.*text);
    h5::write_attribute(file_, "job_digest", digest_of(header.job).hex());
    h5::write_attribute(file_, "compressed", header.compressed ? 1 : 0);
    sets_ = h5::create_group(file_, "sets");
    tables_ = h5::create_group(file_, "tables");
  }

  void begin_set(const std::string& name, const Schema& schema, uint64_t expected_rows) {
    name_ = name;
    group_ = h5::create_group(sets_, name);
    pending_ = Rows(schema);
    chunk_rows_ = choose_chunk_rows(schema, expected_rows);
    written_ = 0;
    located_ = 0;
    chunks_.emplace_back();
  }

  void append(const Rows& rows) {
    for (size_t done = 0; done < rows.size();) {
      const size_t count = std::min<size_t>(rows.size() - done, chunk_rows_ - pending_.size());
      pending_.append(rows, done, count);
      done += count;
      if (pending_.size() == chunk_rows_) flush();
    }
  }

  void end_set(const SetHeader& header, const SetTables& tables) {
    if (written_ == 0) chunk_rows_ = std::max<size_t>(pending_.size(), 1);
    flush();
    locate_chunks();
    for (Handle& dataset : datasets_) dataset.close();
    datasets_.clear();
    h5::write_attribute(group_, "game", header.game);
    h5::write_attribute(group_, "count", static_cast<int64_t>(written_));
    h5::write_attribute(group_, "requested", header.requested ? static_cast<int64_t>(*header.requested) : -1);
    h5::write_attribute(group_, "exhausted", header.exhausted ? 1 : 0);
    h5::write_attribute(group_, "shortfall", header.shortfall);
    h5::write_attribute(group_, "model", header.model);
    group_.close();
    if (header.format_version > format_version_) {
      format_version_ = header.format_version;
      check(H5Adelete(file_, "format_version"));
      h5::write_attribute(file_, "format_version", format_version_);
    }
    const Handle folder = h5::create_group(tables_, name_);
    write_table(folder, "frames", tables.frames, compress_);
    write_table(folder, "labels", tables.labels, compress_);
  }

  void close() {
    sets_.close();
    tables_.close();
    file_.close();
  }

 private:
  friend class PackWriter;

  void flush() {
    const Schema& schema = pending_.schema();
    for (size_t c = datasets_.size(); c < schema.size(); ++c) {
      datasets_.push_back(create_dataset(group_, schema[c], chunk_rows_, compress_));
    }
    if (pending_.empty()) return;
    StoredChunk chunk{pending_.size(), chunk_rows_, {}};
    pending_.resize(chunk_rows_);
    const auto encode = [&](size_t c) { encode_chunk(pending_.buffer(c), compress_); };
    if (compress_) {
      tbb::this_task_arena::isolate([&] { tbb::parallel_for(size_t{0}, schema.size(), encode); });
    } else {
      for (size_t c = 0; c < schema.size(); ++c) encode(c);
    }
    for (size_t c = 0; c < schema.size(); ++c) {
      const std::span<const uint8_t> stored = pending_.bytes(c);
      const hsize_t corner[] = {written_, 0};
      check(H5Dset_extent(datasets_[c], h5::shape(schema[c], written_ + chunk.rows).data()));
      check(H5Dwrite_chunk(datasets_[c], H5P_DEFAULT, 0, corner, stored.size(), stored.data()));
      chunk.columns.push_back({0, stored.size(), chunk_checksum(stored)});
      unsent_bytes_ += stored.size();
    }
    pending_.resize(0);
    written_ += chunk.rows;
    chunks_.back().push_back(std::move(chunk));
    send_to_disk();
  }

  // Keeps the disk busy while levels are still being made, so that the last sync has little left to do, and
  // gives written pages back. It has a thread of its own, since it waits for the disk.
  void send_to_disk() {
    constexpr uint64_t kStep = 2 << 20;
    if (unsent_bytes_ < kStep) return;
    if (sending_.valid() && sending_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return;
    unsent_bytes_ = 0;
    sending_ = std::async(std::launch::async, [descriptor = plain_file_.descriptor()] {
      sync_file_range(descriptor, 0, 0, SYNC_FILE_RANGE_WRITE);
      posix_fadvise(descriptor, 0, 0, POSIX_FADV_DONTNEED);
    });
  }

  void locate_chunks() {
    for (; !datasets_.empty() && located_ < chunks_.back().size(); ++located_) {
      for (size_t c = 0; c < datasets_.size(); ++c) {
        const hsize_t corner[] = {located_ * chunk_rows_, 0};
        unsigned filters = 0;
        haddr_t address = 0;
        hsize_t size = 0;
        check(H5Dget_chunk_info_by_coord(datasets_[c], corner, &filters, &address, &size));
        chunks_.back()[located_].columns[c].offset = address;
      }
    }
  }

  bool compress_;
  int64_t format_version_ = 1;
  Handle file_;
  File plain_file_;
  Handle sets_;
  Handle tables_;
  std::vector<std::vector<StoredChunk>> chunks_;
  uint64_t unsent_bytes_ = 0;
  std::future<void> sending_;

  // The open set.
  std::string name_;
  Handle group_;
  std::vector<Handle> datasets_;
  Rows pending_;
  uint64_t chunk_rows_ = 0;
  uint64_t written_ = 0;
  size_t located_ = 0;  // chunks whose offsets are known
};

template <class Action>
void PackWriter::guarded(Action action) {
  try {
    h5::start();
    action();
  } catch (const h5::Error& error) {
    throw SystemError(fmt::format("{}: cannot write it: {}", shown_path_, error.what()));
  }
}

PackWriter::PackWriter(const std::string& path, std::string shown_path, const PackHeader& header)
    : shown_path_(std::move(shown_path)) {
  guarded([&] { impl_ = std::make_unique<Impl>(path, header); });
}

PackWriter::~PackWriter() { h5::start(); }

void PackWriter::begin_set(const std::string& name, const Schema& schema, uint64_t expected_rows) {
  guarded([&] { impl_->begin_set(name, schema, expected_rows); });
}

void PackWriter::append(const Rows& rows) {
  guarded([&] { impl_->append(rows); });
}

void PackWriter::end_set(const SetHeader& header, const SetTables& tables) {
  guarded([&] { impl_->end_set(header, tables); });
}

void PackWriter::close() {
  guarded([&] { impl_->close(); });
}

const std::vector<std::vector<StoredChunk>>& PackWriter::chunks() {
  guarded([&] { impl_->locate_chunks(); });
  return impl_->chunks_;
}

const Rows& PackWriter::pending_rows() const { return impl_->pending_; }

std::optional<Rows> read_stored_chunk(const File& file, const StoredChunk& chunk, const Schema& schema,
                                      bool compressed) {
  if (chunk.columns.size() != schema.size()) return std::nullopt;
  Rows rows(schema);
  rows.resize(chunk.padded_rows);
  std::vector<uint8_t> stored;
  for (size_t c = 0; c < schema.size(); ++c) {
    const StoredChunk::Extent& extent = chunk.columns[c];
    stored.resize(extent.bytes);
    if (!file.read_at(extent.offset, stored) || !decode_chunk(stored, compressed, rows.bytes(c)) ||
        chunk_checksum(stored) != extent.checksum) {
      return std::nullopt;
    }
  }
  rows.resize(chunk.rows);
  return rows;
}

}  // namespace levelmill
