#include "pack/writer.h"

#include <fmt/format.h>
#include <tbb/task_arena.h>

#include <system_error>

#include "base/digest.h"
#include "base/error.h"
#include "base/serial_time.h"
#include "pack/chunk.h"
#include "pack/hdf5.h"
#include "pack/shared_copy.h"
#include "pack/stream_driver.h"

namespace levelmill {
namespace {

using h5::check;
using h5::Handle;

uint64_t divide_up(uint64_t a, uint64_t b) { return (a + b - 1) / b; }

// About a megabyte of rows. A very large set gets larger chunks, since HDF5 takes time over each.
// They divide the expected rows evenly, because the last chunk is padded to full size.
uint64_t choose_chunk_rows(const Schema& schema, uint64_t expected_rows) {
  constexpr uint64_t kMegabyte = 1 << 20;
  constexpr uint64_t kManyChunks = 192;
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

Handle create_file(const std::string& path, h5::Stream& stream) {
  const Handle access = h5::stream_access(stream);
  // The 1.10 format checksums its metadata.
  check(H5Pset_libver_bounds(access, H5F_LIBVER_V110, H5F_LIBVER_V110));
  return Handle(H5Fcreate(path.c_str(), H5F_ACC_TRUNC, h5::creation_properties(H5P_FILE_CREATE), access));
}

}  // namespace

class PackWriter::Impl {
 public:
  Impl(const std::string& path, const PackHeader& header)
      : compress_(header.compressed),
        stream_(path),
        file_(create_file(path, stream_)),
        // Deflating takes long enough to be worth a chunk for each core.
        chunks_at_once_(compress_ ? tbb::this_task_arena::max_concurrency() : 1) {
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
    schema_ = schema;
    buffers_.assign(chunks_at_once_, Rows(schema));
    chunk_rows_ = choose_chunk_rows(schema, expected_rows);
    written_ = 0;
    chunks_.emplace_back();
  }

  void append(const Rows& rows) {
    if (rows.schema() != schema_) {
      Rows widened(schema_);
      widened.append(rows, 0, rows.size());
      append(widened);
      return;
    }
    std::vector<Copy> copies(schema_.size());
    for (size_t done = 0; done < rows.size();) {
      const size_t count = std::min<size_t>(rows.size() - done, chunk_rows_ - pending_);
      Rows& buffer = buffers_[full_];
      if (buffer.size() < pending_ + count) buffer.resize(pending_ + count);
      for (size_t c = 0; c < schema_.size(); ++c) {
        const size_t stride = schema_[c].row_bytes();
        copies[c] = {rows.bytes(c).subspan(done * stride, count * stride),
                     &buffer.bytes(c)[pending_ * stride]};
      }
      copy_on_all_cores(copies);
      done += count;
      pending_ += count;
      if (pending_ < chunk_rows_) continue;
      pending_ = 0;
      if (++full_ == chunks_at_once_) write_full_chunks();
    }
  }

  void end_set(const SetHeader& header, const SetTables& tables) {
    write_full_chunks();
    if (written_ == 0) chunk_rows_ = std::max<size_t>(pending_, 1);
    create_datasets();
    if (pending_ > 0) {
      buffers_[0].resize(pending_);
      buffers_[0].resize(chunk_rows_);  // pads it with zeros
      write_chunks(1, std::exchange(pending_, 0));
    }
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
    stream_.file.finish(stream_.allocated);
  }

 private:
  friend class PackWriter;

  void create_datasets() {
    for (size_t c = datasets_.size(); c < schema_.size(); ++c)
      datasets_.push_back(create_dataset(group_, schema_[c], chunk_rows_, compress_));
  }

  void write_full_chunks() {
    if (full_ == 0) return;
    create_datasets();
    write_chunks(full_, chunk_rows_);
    if (pending_ > 0) std::swap(buffers_[0], buffers_[full_]);
    full_ = 0;
  }

  // The first `count` buffers, each of which holds so many rows before its padding.
  void write_chunks(size_t count, uint64_t rows) {
    const size_t columns = schema_.size();
    share_among_cores(count * columns,
                      [&](size_t i) { encode_chunk(buffers_[i / columns].buffer(i % columns), compress_); });
    for (Rows& buffer : std::span(buffers_).first(count)) {
      StoredChunk chunk{rows, chunk_rows_, {}};
      for (size_t c = 0; c < columns; ++c) {
        const std::span<const uint8_t> stored = buffer.bytes(c);
        const hsize_t corner[] = {written_, 0};
        check(H5Dset_extent(datasets_[c], h5::shape(schema_[c], written_ + rows).data()));
        check(H5Dwrite_chunk(datasets_[c], H5P_DEFAULT, 0, corner, stored.size(), stored.data()));
        chunk.columns.push_back({stream_.last_chunk_offset, stored.size(), chunk_checksum(stored)});
      }
      buffer.resize(chunk_rows_);
      written_ += rows;
      chunks_.back().push_back(std::move(chunk));
    }
  }

  bool compress_;
  int64_t format_version_ = 1;
  h5::Stream stream_;
  Handle file_;
  size_t chunks_at_once_;
  Handle sets_;
  Handle tables_;
  std::vector<std::vector<StoredChunk>> chunks_;

  // The open set. The first `full_` buffers hold a chunk each, and the next starts with `pending_` rows.
  std::string name_;
  Schema schema_;
  Handle group_;
  std::vector<Handle> datasets_;
  std::vector<Rows> buffers_;
  size_t full_ = 0;
  size_t pending_ = 0;
  uint64_t chunk_rows_ = 0;
  uint64_t written_ = 0;
};

template <class Action>
void PackWriter::guarded(Action action) {
  std::string fault;
  try {
    const h5::Access access;
    action();
  } catch (const h5::Error& error) {
    fault = error.what();
  }
  if (impl_ && impl_->stream_.file.failure() != 0)
    fault = std::generic_category().message(impl_->stream_.file.failure());
  if (!fault.empty()) throw SystemError(fmt::format("{}: cannot write it: {}", shown_path_, fault));
}

PackWriter::PackWriter(const std::string& path, std::string shown_path, const PackHeader& header)
    : shown_path_(std::move(shown_path)) {
  guarded([&] { impl_ = std::make_unique<Impl>(path, header); });
}

PackWriter::~PackWriter() = default;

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

void PackWriter::flush() {
  guarded([&] {
    impl_->write_full_chunks();
    impl_->stream_.file.flush();
  });
}

const std::vector<std::vector<StoredChunk>>& PackWriter::chunks() const { return impl_->chunks_; }

Rows PackWriter::pending_rows() const {
  Rows rows(impl_->schema_);
  if (impl_->pending_ > 0) rows.append(impl_->buffers_[impl_->full_], 0, impl_->pending_);
  return rows;
}

std::optional<Rows> read_stored_chunk(const File& file, const StoredChunk& chunk, const Schema& schema,
                                      bool compressed) {
  if (chunk.columns.size() != schema.size()) return std::nullopt;
  Rows rows(schema);
  for (size_t c = 0; c < schema.size(); ++c) {
    const StoredChunk::Extent& extent = chunk.columns[c];
    std::vector<uint8_t>& bytes = rows.buffer(c);
    bytes.resize(extent.bytes);
    if (!file.read_at(extent.offset, bytes) || chunk_checksum(bytes) != extent.checksum ||
        !decode_chunk(bytes, compressed, chunk.padded_rows * schema[c].row_bytes())) {
      return std::nullopt;
    }
  }
  rows.resize(chunk.rows);
  return rows;
}

}  // namespace levelmill
