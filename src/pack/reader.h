// Reading a pack. Whatever is read has passed its checksum.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "base/rows.h"
#include "pack/format.h"

namespace levelmill {

// Whether the file starts as an HDF5 file does.
bool has_pack_signature(const std::string& path);

// A member of a set's group that cannot be read as a column: a user's own data, or damage.
struct OtherMember {
  std::string name;
  std::string why;  // "has 3 rows, not 50"
};

// A damaged pack, or one of a newer format, is an InputError that names it; a locked one is a SystemError. It
// checks the container, and library/stored_set.h checks the content. Any threads may share it.
class PackReader {
 public:
  // With `only_set`, sets() holds just that one, and the others cost nothing.
  explicit PackReader(std::string path, const std::string& only_set = "");
  ~PackReader();

  const std::string& path() const { return path_; }
  int64_t format_version() const { return format_version_; }
  const PackHeader& header() const { return header_; }
  const std::vector<SetHeader>& sets() const { return sets_; }
  const std::vector<OtherMember>& other_members(size_t set) const { return other_members_[set]; }

  SetTables tables(size_t set) const;
  // A set is read in chunks, each a few megabytes at most and of chunk_rows() rows but for the last.
  uint64_t chunk_rows(size_t set) const { return chunk_rows_[set]; }
  size_t chunks(size_t set) const;
  Rows read_chunk(size_t set, size_t chunk) const { return read_chunk(set, chunk, sets_[set].schema); }
  // Only these columns, which are some of the set's.
  Rows read_chunk(size_t set, size_t chunk, const Schema& columns) const;

  [[noreturn]] void fail_damaged(std::string_view detail) const;

 private:
  struct OpenFile;
  template <class Action>
  auto guarded(Action action) const;
  void read_root();
  void read_set(const std::string& name);

  std::string path_;
  std::unique_ptr<OpenFile> file_;
  int64_t format_version_ = 0;
  PackHeader header_;
  std::vector<SetHeader> sets_;
  std::vector<uint64_t> chunk_rows_;
  std::vector<std::vector<OtherMember>> other_members_;
};

}  // namespace levelmill
