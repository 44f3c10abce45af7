// Files by descriptor, for writing that must reach the disk.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace levelmill {

// Throws SystemError: "PATH: cannot ACTION: " and the reason that errno gives.
[[noreturn]] void fail_system(const std::string& path, std::string_view action);

enum class LockKind : bool { shared, exclusive };
// Some Lustre and NFS mounts have no locks.
enum class Locked : uint8_t { yes, by_another, unsupported };

// Every failure is a SystemError.
class File {
 public:
  // `flags` as for open(2).
  File(std::string path, int flags);
  File(const File&) = delete;
  File& operator=(const File&) = delete;
  ~File();

  int descriptor() const { return descriptor_; }
  void write(std::string_view bytes) const;
  // False where the file is too short.
  bool read_at(uint64_t offset, std::span<uint8_t> bytes) const;
  void sync() const;
  // It does not wait. The lock lasts as long as this object.
  Locked try_lock(LockKind kind) const;

 private:
  std::string path_;
  int descriptor_;
};

// Gives the complete file `from` the name `to`, at one stroke and for good: sync, rename, sync the folder.
void rename_durably(const std::string& from, const std::string& to);

}  // namespace levelmill
